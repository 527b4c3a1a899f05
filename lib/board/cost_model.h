/* A cost model as data: what a step of each tile costs, exactly. */
#pragma once

#include <slidekit/cost.h>

/* numerator / denominator, or the square root of the numerator. */
typedef struct {
    uint64_t numerator, denominator;
    bool is_root;
} SlideExactCost;

/* For a model as slide_cost_for_size() gives it. A numerator of 0 stands for no such tile. */
SlideExactCost slide_exact_step_cost(SlideCost cost, uint32_t tile);

/* Whether every step costs a whole number, on a board of any size. */
bool slide_cost_is_whole(SlideCost cost);

/* Whether tiles may differ in what their moves cost. */
static inline bool slide_cost_is_weighted(SlideCost cost) {
    return cost != SLIDE_COST_UNIT && cost != SLIDE_COST_MULTI;
}

/* Fails if the model is a list with another number of tiles than a board of this size has. */
bool slide_cost_fits(SlideCost cost, SlideSize size, GError **error);

/* For each tile, how many of its steps are paid for. Free the array with g_free(). */
uint64_t *slide_count_paid_steps(SlideSize size, const uint32_t *tiles, const char *moves,
                                 SlideCost cost);
