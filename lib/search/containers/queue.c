#include "search/containers/queue.h"

#define LARGEST_CHUNK_BYTES ((size_t)2 << 20)
#define FEWEST_CHUNK_NODES 512

typedef struct {
    SlideBuffer buffer;
    uint32_t capacity;
    uint32_t begin, end;
} Chunk;

static size_t node_bytes(const SlideQueue *queue) {
    return queue->words * sizeof(uint64_t) + 2;
}

static SlideQueueSpan nodes_at(const SlideQueue *queue, const Chunk *chunk, uint32_t index,
                               uint32_t count) {
    uint64_t *states = chunk->buffer.data;
    uint8_t *blanks = (uint8_t *)(states + (size_t)chunk->capacity * queue->words);
    return (SlideQueueSpan){states + (size_t)index * queue->words, blanks + index,
                            blanks + chunk->capacity + index, count};
}

static void retire_front(SlideQueue *queue) {
    g_autofree Chunk *chunk = g_queue_pop_head(&queue->chunks);
    slide_buffer_free(&queue->spare);
    queue->spare = chunk->buffer;
}

void slide_queue_init(SlideQueue *queue, uint32_t words, SlideBudget *budget) {
    *queue = (SlideQueue){.words = words, .budget = budget};
}

void slide_queue_clear(SlideQueue *queue) {
    while (!g_queue_is_empty(&queue->chunks))
        retire_front(queue);
    slide_buffer_free(&queue->spare);
}

SlideQueueSpan slide_queue_front(SlideQueue *queue, uint64_t most) {
    const Chunk *chunk = g_queue_peek_head(&queue->chunks);
    while (chunk->begin == chunk->end) {
        retire_front(queue);
        chunk = g_queue_peek_head(&queue->chunks);
    }
    return nodes_at(queue, chunk, chunk->begin, (uint32_t)MIN(most, chunk->end - chunk->begin));
}

void slide_queue_pop(SlideQueue *queue, uint32_t count) {
    Chunk *chunk = g_queue_peek_head(&queue->chunks);
    chunk->begin += count;
    queue->length -= count;
}

/* A new chunk is a small share of the queue, so that little of what is held goes unused. */
static Chunk *append_chunk(SlideQueue *queue, uint32_t count) {
    const size_t least = node_bytes(queue) * MAX(count, FEWEST_CHUNK_NODES);
    const size_t share = (size_t)1 << g_bit_storage(queue->length / 16 * node_bytes(queue));
    const size_t bytes = MAX(MIN(share, LARGEST_CHUNK_BYTES), least);
    if (queue->spare.bytes < bytes) {
        slide_buffer_free(&queue->spare);
        if (!slide_buffer_alloc(&queue->spare, queue->budget, bytes))
            return NULL;
    }
    Chunk *chunk = g_new0(Chunk, 1);
    chunk->buffer = queue->spare;
    chunk->capacity = (uint32_t)(chunk->buffer.bytes / node_bytes(queue));
    queue->spare = (SlideBuffer){0};
    g_queue_push_tail(&queue->chunks, chunk);
    return chunk;
}

bool slide_queue_back(SlideQueue *queue, uint32_t count, SlideQueueSpan *room) {
    const Chunk *chunk = g_queue_peek_tail(&queue->chunks);
    if (!chunk || chunk->capacity - chunk->end < count)
        chunk = append_chunk(queue, count);
    if (chunk)
        *room = nodes_at(queue, chunk, chunk->end, count);
    return chunk != NULL;
}

void slide_queue_push(SlideQueue *queue, uint32_t count) {
    Chunk *chunk = g_queue_peek_tail(&queue->chunks);
    chunk->end += count;
    queue->length += count;
}
