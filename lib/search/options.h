#pragma once

#include "search/algorithm.h"

typedef enum { SLIDE_PRUNE_OPEN, SLIDE_PRUNE_PARENT, SLIDE_PRUNE_FSM } SlidePrune;

struct SlideOptions {
    const SlideRegistry *registry;
    const SlideAlgorithm *algorithm;
    const SlideHeuristicInfo *heuristic; /* NULL unless one was named */
    const char *partition;               /* interned, or NULL */
    SlidePrune prune;
    char order[SLIDE_MOVES + 1];
};

/* The heuristic that was named or implied, or NULL. */
const SlideHeuristicInfo *slide_options_heuristic(const SlideOptions *options);

extern const SlideOptions slide_default_options;
