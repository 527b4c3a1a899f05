/* A hash table of states, each with a four-bit tag that is never 0. It uses linear probing. A slot
 * holds the state with the tag in place of cell 0, whose tile follows from the others: the 2x2
 * state 0x0321 with tag 9 is 0x0329. */
#pragma once

#include "base/budget.h"
#include "board/state.h"

typedef struct {
    SlideBuffer buffer;
    uint64_t slots, count;
} SlideTagTable;

/* Both are false if the budget refuses. */
bool slide_tag_table_init(SlideTagTable *table, SlidePacking packing, uint64_t slots,
                          SlideBudget *budget);
bool slide_tag_table_grow(SlideTagTable *table, SlidePacking packing, uint64_t slots);

void slide_tag_table_clear(SlideTagTable *table);

/* Its low 16 bits are 0, so that callers may keep other things there. */
SLIDE_INLINE uint64_t slide_tag_table_hash(SlidePacking packing, const uint64_t *state) {
    uint64_t hash = slide_hash_word(0, state[0] >> packing.bits);
    for (uint32_t word = 1; word < packing.words; word++)
        hash = slide_hash_word(hash, state[word]);
    return hash & ~(uint64_t)UINT16_MAX;
}

/* The slot at which probing starts. It rises with the hash, so growing the table reads and writes
 * it front to back. */
SLIDE_INLINE uint64_t *slide_tag_table_home(const SlideTagTable *table, SlidePacking packing,
                                            uint64_t hash) {
    return (uint64_t *)table->buffer.data + slide_hash_to_range(hash, table->slots) * packing.words;
}

/* The slot that holds the state, or else the empty one that would. */
SLIDE_INLINE uint64_t *slide_tag_table_find(const SlideTagTable *table, SlidePacking packing,
                                            uint64_t hash, const uint64_t *state) {
    SlidePacking rest = packing;
    rest.words--;
    uint64_t *const first = table->buffer.data;
    for (uint64_t *key = slide_tag_table_home(table, packing, hash);;) {
        if (key[0] == 0 || ((key[0] ^ state[0]) >> packing.bits == 0 &&
                            slide_state_equal(rest, key + 1, state + 1)))
            return key;
        key += packing.words;
        if (key == first + table->slots * packing.words)
            key = first;
    }
}

/* Returns the state's tag if it was there; else adds it and returns 0. There must be a free slot.
 */
SLIDE_INLINE uint32_t slide_tag_table_add(SlideTagTable *table, SlidePacking packing, uint64_t hash,
                                          const uint64_t *state, uint32_t tag) {
    uint64_t *key = slide_tag_table_find(table, packing, hash, state);
    if (key[0] != 0)
        return key[0] & 15;
    slide_state_copy(packing, key, state);
    key[0] = (state[0] & ~slide_cell_mask(packing)) | tag;
    table->count++;
    return 0;
}
