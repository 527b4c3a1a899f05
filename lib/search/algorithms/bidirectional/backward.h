/* The heuristic of a backward search: the forward one, made for a puzzle whose goal is the start.
 */
#pragma once

#include "search/core/search.h"

typedef struct {
    SlidePuzzle *puzzle;
    SlideHeuristic *heuristic;
} SlideBackward;

/* Makes and prepares it. False if the search has stopped; it must be cleared either way. */
bool slide_backward_init(SlideBackward *backward, SlideSearch *search);
void slide_backward_clear(SlideBackward *backward);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlideBackward, slide_backward_clear)
