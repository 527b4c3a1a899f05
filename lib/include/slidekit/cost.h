/* What a solution costs. */
#pragma once

#include <slidekit/puzzle.h>

G_BEGIN_DECLS

/* A cost model: a named one, or a list of tile costs from slide_cost_parse(). */
typedef enum {
    SLIDE_COST_UNIT,     /* each step of a tile costs 1 */
    SLIDE_COST_MULTI,    /* each straight run of steps costs 1 */
    SLIDE_COST_HEAVY,    /* a step of tile t costs t */
    SLIDE_COST_INVERSE,  /* 1 / t */
    SLIDE_COST_SQRT,     /* the square root of t */
    SLIDE_COST_SQUARED,  /* t * t */
    SLIDE_COST_REVERSE,  /* cells - t; see slide_cost_for_size() */
    SLIDE_COST_FRACTION, /* 1 + 1 / (t + 1) */

    /* No model itself, but the kind of every list. Lists have the values above it. */
    SLIDE_COST_LISTED = 31,
    SLIDE_COST_LAST_LIST = INT32_MAX,
} SlideCost;

/* A named model itself, or SLIDE_COST_LISTED for a list. */
#define SLIDE_COST_KIND(cost) ((cost) < SLIDE_COST_LISTED ? (cost) : SLIDE_COST_LISTED)

/* Sets of cost models, as bits: one kind, those that charge each step, and all. */
#define SLIDE_COSTS(cost) (1U << SLIDE_COST_KIND(cost))
#define SLIDE_TILE_COSTS                                                 \
    (SLIDE_COSTS(SLIDE_COST_UNIT) | SLIDE_COSTS(SLIDE_COST_HEAVY) |      \
     SLIDE_COSTS(SLIDE_COST_INVERSE) | SLIDE_COSTS(SLIDE_COST_SQRT) |    \
     SLIDE_COSTS(SLIDE_COST_SQUARED) | SLIDE_COSTS(SLIDE_COST_REVERSE) | \
     SLIDE_COSTS(SLIDE_COST_FRACTION) | SLIDE_COSTS(SLIDE_COST_LISTED))
#define SLIDE_ALL_COSTS (SLIDE_TILE_COSTS | SLIDE_COSTS(SLIDE_COST_MULTI))

/* "unit", "heavy" and so on; NULL past the last named model. A list's name is its costs, as in
 * "3 1 4 1 5", and that of SLIDE_COST_LISTED is "listed". */
SLIDE_API const char *slide_cost_name(SlideCost cost);

/* What the moves cost, in words. NULL where there is no name. */
SLIDE_API const char *slide_cost_summary(SlideCost cost);

/* The names of a set of cost models, with commas between them. Free the text with g_free(). */
SLIDE_API char *slide_costs_describe(uint32_t costs);

/* Reads a model's name, or the costs of tiles 1, 2 and so on, with spaces or with commas between
 * them. Each is from 0.000001 to 1000000, with at most six decimals. Equal lists give equal values,
 * which last as long as the process, and mean nothing to another. */
SLIDE_API bool slide_cost_parse(const char *text, SlideCost *cost, GError **error);

/* Turns SLIDE_COST_REVERSE into the list for that size, and leaves any other model as it is.
 * Algorithms and heuristics are told the model in this form. */
SLIDE_API SlideCost slide_cost_for_size(SlideCost cost, SlideSize size);

/* Of one step of `tile`; under SLIDE_COST_MULTI, of the first step of a run. NaN for
 * SLIDE_COST_REVERSE, which depends on the size, and for a tile that a list lacks. */
SLIDE_API double slide_step_cost(SlideCost cost, uint32_t tile);

/* Of a solver's legal `moves` from `tiles`. */
SLIDE_API double slide_moves_cost(SlideSize size, const uint32_t *tiles, const char *moves,
                                  SlideCost cost);

G_END_DECLS
