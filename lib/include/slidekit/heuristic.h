/* Lower bounds on a board's distance from the goal. */
#pragma once

#include <slidekit/puzzle.h>
#include <slidekit/registry.h>

G_BEGIN_DECLS

/* Immutable, so threads may share one. */
typedef struct SlideHeuristic SlideHeuristic;

/* Prepares an entry of a registry for a puzzle. NULL if it does not support the puzzle. */
SLIDE_API SlideHeuristic *slide_heuristic_new(const SlideHeuristicInfo *info,
                                              const SlidePuzzle *puzzle, GError **error);
SLIDE_API void slide_heuristic_free(SlideHeuristic *heuristic);

/* The estimate for a solvable board. */
SLIDE_API uint32_t slide_heuristic_value(const SlideHeuristic *heuristic, const uint32_t *tiles);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlideHeuristic, slide_heuristic_free)

G_END_DECLS
