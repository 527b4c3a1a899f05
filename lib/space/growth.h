#pragma once

#include <slidekit/enumerate.h>

/* No layer up to `depth` has more states than this. */
double slide_layer_bound(const SlidePuzzle *puzzle, SlideCost cost, uint32_t depth);
