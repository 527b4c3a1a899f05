/* The pattern database heuristic. Each pattern of each view has a slot: a word of the memo that
 * holds its state in its table. The summary keeps each view's sum, modulo 256, above h. */
#pragma once

#include "heuristic/pdb/shelf.h"

typedef struct {
    const SlideIndex *index;
    const uint64_t *entries;
    const SlidePattern *pattern;
    SlideSymmetry symmetry; /* from the board to the table */
    uint8_t word;           /* of the memo */
} SlideSlot;

typedef struct {
    uint32_t views;
    const SlideSlot *by_tile[SLIDE_MAX_PATCHES][SLIDE_MAX_PLACES];
    SlideSlot by_word[SLIDE_MAX_MEMO_WORDS];
} SlideSlots;

/* A slot's word: the cells held, the order, and the distance modulo 4. */
enum { SLIDE_ORDER_SHIFT = 32, SLIDE_DISTANCE_SHIFT = 48 };

static inline uint32_t slide_sum_shift(uint32_t view) {
    return 16 + 8 * view;
}

extern const SlideHeuristicKind slide_multi_pdb;

void slide_look_up_portable(const SlideSlots *slots, SlideChildren *children);
#if SLIDE_HAVE_AVX2
void slide_look_up_avx2(const SlideSlots *slots, SlideChildren *children);
#endif
