#include "search/containers/tag_table.h"

bool slide_tag_table_init(SlideTagTable *table, SlidePacking packing, uint64_t slots,
                          SlideBudget *budget) {
    *table = (SlideTagTable){.slots = slots};
    return slide_buffer_alloc(&table->buffer, budget, slots * packing.words * sizeof(uint64_t));
}

void slide_tag_table_clear(SlideTagTable *table) {
    slide_buffer_free(&table->buffer);
}

typedef struct {
    SlidePacking packing;
    SlideTagTable grown;
} Rehash;

enum { SLOTS_AT_ONCE = 256 };

/* The keys are listed first, as a branch on each slot would often be mispredicted. */
SLIDE_INLINE void copy_keys(SlidePacking packing, const uint64_t *key, const uint64_t *end,
                            SlideTagTable grown) {
    for (; key < end; key += (size_t)SLOTS_AT_ONCE * packing.words) {
        const size_t slots = MIN((size_t)(end - key) / packing.words, SLOTS_AT_ONCE);
        uint8_t full[SLOTS_AT_ONCE] = {0};
        size_t count = 0;
        for (size_t slot = 0; slot < slots; slot++) {
            full[count] = (uint8_t)slot;
            count += key[slot * packing.words] != 0;
        }
        uint64_t hashes[SLOTS_AT_ONCE];
        for (size_t i = 0; i < count; i++)
            hashes[i] = slide_tag_table_hash(packing, key + (size_t)full[i] * packing.words);
        for (size_t i = 0; i < count; i++) {
            const uint64_t *own = key + (size_t)full[i] * packing.words;
            slide_state_copy(packing, slide_tag_table_find(&grown, packing, hashes[i], own), own);
        }
        if (slots < SLOTS_AT_ONCE)
            return;
    }
}

static void rehash_piece(const void *old, size_t offset, size_t end, void *grown, void *context) {
    Rehash *rehash = context;
    const uint64_t *first = (const uint64_t *)old + offset / sizeof(uint64_t);
    const uint64_t *last = (const uint64_t *)old + end / sizeof(uint64_t);
    rehash->grown.buffer.data = grown;
    if (slide_packing_is_nibbles(rehash->packing))
        copy_keys(slide_nibbles(rehash->packing.cells), first, last, rehash->grown);
    else
        copy_keys(rehash->packing, first, last, rehash->grown);
}

bool slide_tag_table_grow(SlideTagTable *table, SlidePacking packing, uint64_t slots) {
    const size_t key_bytes = packing.words * sizeof(uint64_t);
    Rehash rehash = {packing, {.slots = slots}};
    if (!slide_buffer_grow(&table->buffer, slots * key_bytes, key_bytes, rehash_piece, &rehash))
        return false;
    table->slots = slots;
    return true;
}
