/* What a solution costs. */
#pragma once

#include <slidekit/puzzle.h>

G_BEGIN_DECLS

typedef enum {
    SLIDE_COST_UNIT,    /* each step of a tile costs 1 */
    SLIDE_COST_MULTI,   /* each straight run of steps costs 1 */
    SLIDE_COST_HEAVY,   /* a step of tile t costs t */
    SLIDE_COST_INVERSE, /* 1 / t */
    SLIDE_COST_SQRT,    /* the square root of t */
} SlideCost;

/* Sets of cost models, as bits: one model, those that charge each step, and all. */
#define SLIDE_COSTS(cost) (1U << (cost))
#define SLIDE_TILE_COSTS                                            \
    (SLIDE_COSTS(SLIDE_COST_UNIT) | SLIDE_COSTS(SLIDE_COST_HEAVY) | \
     SLIDE_COSTS(SLIDE_COST_INVERSE) | SLIDE_COSTS(SLIDE_COST_SQRT))
#define SLIDE_ALL_COSTS (SLIDE_TILE_COSTS | SLIDE_COSTS(SLIDE_COST_MULTI))

/* "unit", "multi", "heavy", "inverse" or "sqrt"; NULL past the last model. */
SLIDE_API const char *slide_cost_name(SlideCost cost);

/* Of one step of `tile`; under SLIDE_COST_MULTI, of the first step of a run. */
SLIDE_API double slide_step_cost(SlideCost cost, uint32_t tile);

/* Of a solver's legal `moves` from `tiles`. */
SLIDE_API double slide_moves_cost(SlideSize size, const uint32_t *tiles, const char *moves,
                                  SlideCost cost);

G_END_DECLS
