/* The cost models that are lists of tile costs. Each list is kept once, for the life of the
 * process, so that a SlideCost can stand for it as a GQuark does for a string. */
#pragma once

#include <slidekit/cost.h>

typedef struct {
    const char *name;
    uint64_t denominator; /* a power of ten */
    uint32_t tiles;
    uint64_t numerator[]; /* from tile 1 on */
} SlideCostList;

/* NULL unless the model is a list. */
const SlideCostList *slide_cost_list(SlideCost cost);

/* The list cells - 1, ..., 2, 1. */
SlideCost slide_cost_list_falling(uint32_t cells);

bool slide_cost_list_parse(const char *text, SlideCost *cost, GError **error);
