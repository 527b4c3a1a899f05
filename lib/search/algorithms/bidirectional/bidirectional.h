/* What MM, NBS and DVCBS share: open and closed lists for each side, and the bounds. A solution is
 * found when a side generates a state that the other has reached. */
#pragma once

#include "search/algorithms/bidirectional/backward.h"
#include "search/algorithms/parameters.h"
#include "search/algorithms/sides.h"

#define SLIDE_EPSILON_PARAMETER                                                                  \
    {                                                                                            \
        .name = "epsilon",                                                                       \
        .summary = "the least that a move is taken to cost; by default, what the cheapest does", \
        .type = SLIDE_PARAMETER_REAL                                                             \
    }

extern const SlideCounter slide_bidirectional_counters[];

typedef struct {
    SlideSearch *search;
    SlideOpenClosed side[SIDES];
    SlideFixedCost epsilon;
    SlideFixedCost lower_bound; /* at most the incumbent's cost */
    SlideBackward backward;
} SlideBidirectional;

/* The `create` of an algorithm with the parameter "epsilon". It refuses one that is too large. */
void *slide_check_epsilon(const SlideSetup *setup, GError **error);

/* Those that return bool are false once the search is over. It must be cleared either way, which
 * sets the counters. Add the sides' queues before opening the roots. */
bool slide_bidirectional_init(SlideBidirectional *both, SlideSearch *search);
bool slide_bidirectional_open_roots(SlideBidirectional *both);
void slide_bidirectional_clear(SlideBidirectional *both);

/* Reports that no path which is still to be found costs less than `bound`. */
static inline bool slide_bidirectional_prove(SlideBidirectional *both, SlideFixedCost bound) {
    const SlideFixedCost incumbent_cost = both->search->bounds.fixed_cost;
    if (MIN(bound, incumbent_cost) > both->lower_bound) {
        both->lower_bound = MIN(bound, incumbent_cost);
        slide_search_prove_fixed(both->search, both->lower_bound);
    }
    return both->lower_bound < incumbent_cost;
}

/* Expands the next node of one side's bucket. */
static inline bool slide_bidirectional_expand(SlideBidirectional *both, SlideSide side,
                                              SlideGhBucket *bucket) {
    slide_open_closed_take(&both->side[side], bucket);
    return slide_open_closed_expand(&both->side[side]) &&
           both->lower_bound < both->search->bounds.fixed_cost;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlideBidirectional, slide_bidirectional_clear)
