/* Breadth-first search over moves of any length, from one end or from both. */
#pragma once

#include "search/algorithm.h"

/* The root is already counted, and is not the goal. */
void slide_search_layers(const SlideSearch *search, bool both_ends);
