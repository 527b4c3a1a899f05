/* A weighted pattern database, for cost models in which tiles differ. It has the index of a
 * unit-cost one, and so is zero-aware, which makes it consistent.
 *
 * A pattern's distance is its tiles' weighted Manhattan distance plus an excess: twice the cost of
 * the moves that take a tile away from its goal cell. Few different excesses occur, even where
 * costs are fractions. So the database lists those, in rising order, and an entry is the 16-bit
 * number of one of them, its level. Nothing is rounded. Should the levels run out, the remaining
 * states get the last, which is still admissible and consistent. */
#pragma once

#include "heuristic/pdb/pdb.h"

/* The levels come first, and then the entries. */
static inline size_t slide_level_count(uint64_t entries) {
    return MIN(entries, UINT16_MAX + 1);
}

static inline uint64_t slide_weighted_pdb_bytes(uint64_t entries) {
    return slide_level_count(entries) * sizeof(SlideFixedCost) + entries * sizeof(uint16_t);
}

/* Like slide_pdb_build(), on one thread. */
bool slide_weighted_pdb_build(SlideBuffer *pdb, const SlidePattern *pattern,
                              const SlidePdbIndex *index, SlideBudget *budget,
                              SlideMonitor *monitor);
