#pragma once

#include <slidekit/enumerate.h>

typedef struct {
    double longest, all;
} SlideWalkCounts;

/* The blank's walks that never turn back, of exactly and of at most `length` steps, from one cell,
 * or from all for SLIDE_NO_CELL. */
SlideWalkCounts slide_count_walks(SlideSize size, uint32_t start, uint32_t length);

/* No layer up to `depth` has more states than this. */
double slide_layer_bound(const SlidePuzzle *puzzle, SlideCost cost, uint32_t depth);
