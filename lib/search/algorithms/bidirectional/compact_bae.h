/* BAE* on compact nodes. Its moves and counts are those of bae.c. */
#pragma once

#include "search/core/compact_node.h"

/* For a search that compact nodes suit. `backward` estimates towards the start. */
void slide_compact_bae(SlideSearch *search, const SlideHeuristic *backward);
