/* Your own heuristics and algorithms. docs/plugins.md leads from a C file to results. */
#pragma once

#include <slidekit/registry.h>

G_BEGIN_DECLS

/* Makes whatever the estimates for one puzzle need. If it sets an error, the puzzle is refused. */
typedef void *(*SlideSetupFunc)(const SlidePuzzle *puzzle, SlideCost cost, void *user_data,
                                GError **error);

/* Estimates the cost of solving `tiles`. `data` is what the setup made, or without one the
 * `user_data`. Where all costs are whole numbers, the estimate is rounded up. Less than 0, or NaN,
 * counts as 0. Several threads may call it at once. */
typedef double (*SlideEstimateFunc)(const SlidePuzzle *puzzle, SlideCost cost,
                                    const uint32_t *tiles, const void *data);

/* Copies `info`. `destroy` frees what `setup` makes, and both may be NULL. Fails if the name is
 * taken, or is not a letter followed by letters, digits, "-" and "_". */
SLIDE_API bool slide_registry_add_heuristic(SlideRegistry *registry, const SlideInfo *info,
                                            SlideEstimateFunc estimate, SlideSetupFunc setup,
                                            GDestroyNotify destroy, void *user_data,
                                            GError **error);

/* The search of one board, as an algorithm sees it. */
typedef struct SlideSearch SlideSearch;

/* Returns moves from `start`, which is solvable, to the goal; the library replays and frees them.
 * Returns NULL once one of the functions below has said to stop, or to give up. */
typedef char *(*SlideSearchFunc)(const SlideSearch *search, const SlidePuzzle *puzzle,
                                 const uint32_t *start, void *user_data);

/* Fails as slide_registry_add_heuristic() does. */
SLIDE_API bool slide_registry_add_algorithm(SlideRegistry *registry, const SlideInfo *info,
                                            SlideSearchFunc search, void *user_data,
                                            GError **error);

/* The user's options. The weight is 1 and the width 1000 unless they were given. */
SLIDE_API SlideCost slide_search_cost(const SlideSearch *search);
SLIDE_API const char *slide_search_order(const SlideSearch *search);
SLIDE_API double slide_search_weight(const SlideSearch *search);
SLIDE_API uint32_t slide_search_width(const SlideSearch *search);

/* The chosen heuristic's value, for an algorithm that is SLIDE_INFORMED. */
SLIDE_API double slide_search_estimate(const SlideSearch *search, const uint32_t *tiles);

/* Call these before expanding a node and before making a child; the root is already counted. They
 * apply the limits and report progress. False means stop. */
SLIDE_API bool slide_search_expand(const SlideSearch *search);
SLIDE_API bool slide_search_generate(const SlideSearch *search);

/* Says how much memory the algorithm is about to hold in all. False means stop. */
SLIDE_API bool slide_search_hold(const SlideSearch *search, uint64_t bytes);

/* Records that no solution costs less than `bound`. */
SLIDE_API void slide_search_prove(const SlideSearch *search, double bound);

/* A plugin is a shared object that defines this function, and adds to the registry in it. */
SLIDE_API bool slide_plugin_register(SlideRegistry *registry, GError **error);

/* Loads a plugin, which stays in the process, and calls its slide_plugin_register(). */
SLIDE_API bool slide_registry_load_plugin(SlideRegistry *registry, const char *path,
                                          GError **error);

G_END_DECLS
