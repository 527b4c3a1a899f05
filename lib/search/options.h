#pragma once

#include "search/algorithm.h"

struct SlideOptions {
    const SlideRegistry *registry;
    const SlideAlgorithm *algorithm;
    const SlideHeuristicInfo *heuristic; /* NULL unless one was named */
    char order[SLIDE_MOVES + 1];
};

extern const SlideOptions slide_default_options;
