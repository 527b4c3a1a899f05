#include "search/containers/gh_buckets.h"

enum { FEWEST_ITEMS = 64 };

void slide_gh_buckets_init(SlideGhBuckets *buckets, size_t node_bytes, bool is_fifo,
                           SlideBudget *budget, SlideMonitor *monitor) {
    *buckets = (SlideGhBuckets){.budget = budget,
                                .monitor = monitor,
                                .is_fifo = is_fifo,
                                .entry_bytes = sizeof(uint32_t) + node_bytes};
}

void slide_gh_buckets_clear(SlideGhBuckets *buckets) {
    slide_buffer_free(&buckets->list);
    slide_buffer_free(&buckets->index);
    slide_buffer_free(&buckets->entries);
    for (uint32_t i = 0; i < buckets->queues; i++)
        slide_open_list_clear(&buckets->queue[i].heap);
}

static void copy_piece(const void *old, size_t offset, size_t end, void *grown,
                       void *context G_GNUC_UNUSED) {
    memcpy((char *)grown + offset, (const char *)old + offset, end - offset);
}

/* Items have 32-bit numbers. The array grows by half, as it may be much of a search's memory. */
static bool reserve_items(SlideBuffer *array, SlideBudget *budget, uint64_t count,
                          size_t item_bytes) {
    if (count * item_bytes <= array->bytes)
        return true;
    const size_t bytes = CLAMP(count + count / 2, FEWEST_ITEMS, UINT32_MAX) * item_bytes;
    return count <= UINT32_MAX &&
           (array->data ? slide_buffer_grow(array, bytes, item_bytes, copy_piece, NULL)
                        : slide_buffer_alloc(array, budget, bytes));
}

/* The index is at most half full. */
static bool reserve_index(SlideGhBuckets *buckets, uint64_t count) {
    if (2 * count <= buckets->index_slots)
        return true;
    const uint64_t slots = MAX(UINT64_C(1) << g_bit_storage(2 * count), FEWEST_ITEMS);
    SlideBuffer index;
    if (slots > UINT32_MAX ||
        !slide_buffer_alloc(&index, buckets->budget, slots * sizeof(uint32_t)))
        return false;
    slide_buffer_free(&buckets->index);
    buckets->index = index;
    buckets->index_slots = (uint32_t)slots;
    for (uint32_t number = 0; number < buckets->count; number++)
        *slide_gh_index_slot(buckets, &slide_gh_bucket_at(buckets, number)->of) = number + 1;
    return true;
}

bool slide_gh_buckets_reserve(SlideGhBuckets *buckets, uint32_t more) {
    const uint64_t count = (uint64_t)buckets->count + more;
    return (reserve_items(&buckets->entries, buckets->budget,
                          (uint64_t)buckets->entry_count + more + 1, buckets->entry_bytes) &&
            reserve_items(&buckets->list, buckets->budget, count, sizeof(SlideGhBucket)) &&
            reserve_index(buckets, count)) ||
           slide_monitor_stop(buckets->monitor, SLIDE_STATUS_MEMORY_LIMIT);
}

SlideKey slide_gh_by_f(const SlideGhValues *values, const void *data G_GNUC_UNUSED) {
    return (SlideKey){values->g + values->h, values->h};
}

SlideKey slide_gh_by_g(const SlideGhValues *values, const void *data G_GNUC_UNUSED) {
    return (SlideKey){values->g, values->h};
}

static void init_heap(SlideGhQueue *queue) {
    slide_open_list_init(&queue->heap, sizeof(uint64_t), true, queue->buckets->budget,
                         queue->buckets->monitor);
}

SlideGhQueue *slide_gh_queue_add(SlideGhBuckets *buckets, SlideGhKeyFunc key_of, const void *data) {
    SLIDE_ASSERT(buckets->queues < SLIDE_MOST_GH_QUEUES && buckets->count == 0);
    SlideGhQueue *queue = &buckets->queue[buckets->queues];
    *queue = (SlideGhQueue){.buckets = buckets,
                            .key_of = key_of,
                            .data = data,
                            .bit = 1U << buckets->queues++,
                            .takes_all = true};
    init_heap(queue);
    return queue;
}

SlideGhQueue *slide_gh_queue_add_beside(const SlideGhQueue *other, SlideGhKeyFunc key_of,
                                        const void *data) {
    SlideGhQueue *queue = slide_gh_queue_add(other->buckets, key_of, data);
    queue->bit = other->bit;
    queue->takes_all = false;
    return queue;
}

static bool push(SlideGhQueue *queue, uint64_t number) {
    const SlideGhBucket *bucket = slide_gh_bucket_at(queue->buckets, number);
    return slide_open_list_add(&queue->heap, queue->key_of(&bucket->of, queue->data), &number);
}

bool slide_gh_bucket_enqueue(SlideGhBuckets *buckets, SlideGhBucket *bucket) {
    for (SlideGhQueue *queue = buckets->queue; queue < buckets->queue + buckets->queues; queue++) {
        if (!queue->takes_all || bucket->queued & queue->bit)
            continue;
        bucket->queued |= queue->bit;
        if (!push(queue, slide_gh_bucket_number(buckets, bucket)))
            return false;
    }
    return true;
}

static uint64_t pop(SlideOpenList *heap) {
    uint64_t number = 0;
    slide_open_list_take(heap, &number);
    return number;
}

SlideGhBucket *slide_gh_queue_first(SlideGhQueue *queue, SlideKey *key) {
    for (; queue->heap.count > 0; pop(&queue->heap)) {
        const uint64_t *number = slide_open_list_first(&queue->heap, key);
        SlideGhBucket *bucket = slide_gh_bucket_at(queue->buckets, *number);
        if (bucket->count > 0)
            return bucket;
        bucket->queued &= ~queue->bit;
    }
    return NULL;
}

bool slide_gh_queue_move(SlideGhQueue *from, SlideGhQueue *to) {
    SLIDE_ASSERT(from->bit == to->bit);
    return push(to, pop(&from->heap));
}

bool slide_gh_queue_move_up_to(SlideGhQueue *from, SlideGhQueue *to, SlideFixedCost most) {
    for (SlideKey key; slide_gh_queue_first(from, &key) && key.first <= most;)
        if (!slide_gh_queue_move(from, to))
            return false;
    return true;
}

bool slide_gh_queue_reorder(SlideGhQueue *queue) {
    SlideGhQueue old = *queue;
    init_heap(queue);
    const bool fits = slide_gh_queue_move_up_to(&old, queue, SLIDE_INFINITE_COST);
    slide_open_list_clear(&old.heap);
    return fits;
}
