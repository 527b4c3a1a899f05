/* Costs in fixed point, so that searches add and compare them without rounding.
 *
 * Where costs are whole numbers, the unit is 1. Inverse costs count in a multiple of every tile,
 * which is exact: with tiles 1 to 3 and a unit of 6, their moves cost 6, 3 and 2. Square roots are
 * rounded once, such that sums which are equal stay equal. */
#pragma once

#include "board/geometry.h"

#include <slidekit/nodes.h>

/* The sum of a few of these does not overflow. */
#define SLIDE_MAX_FIXED_COST ((SlideFixedCost)1 << 60)
/* Past this, a multiple of every tile is too large, and inverse costs are rounded too. */
#define SLIDE_MAX_EXACT_INVERSE_CELLS 37

typedef enum {
    SLIDE_PRECISION_FINE,       /* for optimal searches */
    SLIDE_PRECISION_COARSE,     /* leaves more bits for long paths and large weights */
    SLIDE_PRECISION_FRACTIONAL, /* coarse, and with fractions even where costs are whole numbers */
} SlidePrecision;

typedef struct {
    SlideCost cost;
    SlidePrecision precision;
    bool whole;                                       /* the unit is 1 */
    SlideFixedCost unit;                              /* a cost of 1 */
    SlideFixedCost move_cost[SLIDE_MAX_SEARCH_CELLS]; /* by tile; 0 for the blank */
} SlideCostTable;

/* Whether tiles differ in what their moves cost. */
static inline bool slide_cost_is_weighted(SlideCost cost) {
    return cost != SLIDE_COST_UNIT && cost != SLIDE_COST_MULTI;
}

void slide_cost_table_init(SlideCostTable *table, SlideCost cost, uint32_t cells,
                           SlidePrecision precision);

static inline double slide_cost_from_fixed(const SlideCostTable *table, SlideFixedCost fixed) {
    return (double)fixed / (double)table->unit;
}

/* Rounds a lower bound up, as far as it stays one even if it was summed in floating point. */
SlideFixedCost slide_fixed_lower_bound(const SlideCostTable *table, double cost);

/* Rounds any number, of either sign, to the nearest fixed cost. */
SlideFixedCost slide_fixed_nearest(const SlideCostTable *table, double cost);

/* The cost of legal `moves` from `tiles`. */
SlideFixedCost slide_moves_fixed_cost(const SlideCostTable *table, SlideSize size,
                                      const uint32_t *tiles, const char *moves);

/* For each tile, how many of its steps are paid for. Free the array with g_free(). */
uint64_t *slide_count_paid_steps(SlideSize size, const uint32_t *tiles, const char *moves,
                                 SlideCost cost);
