/* Costs as integers, so that searches add and compare them without rounding.
 *
 * Where costs are whole numbers, a tick is 1. Inverse costs count in a multiple of every tile,
 * which is exact. Square roots are rounded once, such that sums which are equal stay equal. */
#pragma once

#include "board/geometry.h"

#include <slidekit/cost.h>

typedef int64_t SlideTicks;

#define SLIDE_NEVER INT64_MAX
/* The sum of a few of these does not overflow. */
#define SLIDE_MOST_TICKS ((SlideTicks)1 << 60)
/* Past this, a multiple of every tile is too large, and inverse costs are rounded too. */
#define SLIDE_MAX_EXACT_INVERSE_CELLS 37

typedef struct {
    SlideCost cost;
    bool whole;
    SlideTicks unit;                          /* a cost of 1 */
    SlideTicks price[SLIDE_MAX_SEARCH_CELLS]; /* of a tile's step; 0 for the blank */
} SlideTariff;

/* Ticks that are not `fine` leave room for long paths and large weights. */
void slide_tariff_init(SlideTariff *tariff, SlideCost cost, uint32_t cells, bool fine);

static inline double slide_ticks_to_cost(const SlideTariff *tariff, SlideTicks ticks) {
    return (double)ticks / (double)tariff->unit;
}

/* For a cost that was summed in floating point: what was a lower bound stays one. */
SlideTicks slide_ticks_from_cost(const SlideTariff *tariff, double cost);

SlideTicks slide_moves_ticks(const SlideTariff *tariff, SlideSize size, const uint32_t *tiles,
                             const char *moves);

/* For each tile, how many of its steps are paid for. Free the array with g_free(). */
uint64_t *slide_count_charges(SlideSize size, const uint32_t *tiles, const char *moves,
                              SlideCost cost);
