/* The algorithms and heuristics on offer, by name. */
#pragma once

#include <slidekit/base.h>

G_BEGIN_DECLS

typedef struct {
    const char *name;
    const char *summary;
    uint32_t max_cells;
    bool optimal;
    bool informed; /* takes a heuristic */
} SlideAlgorithmInfo;

typedef struct {
    const char *name;
    const char *summary;
    uint32_t max_cells;
    bool consistent; /* a move changes it by at most 1 */
} SlideHeuristicInfo;

/* Wherever one is taken, NULL stands for a new one. */
typedef struct SlideRegistry SlideRegistry;

/* A registry of the built-in algorithms and heuristics. */
SLIDE_API SlideRegistry *slide_registry_new(void);
SLIDE_API void slide_registry_free(SlideRegistry *registry);

/* The entry at `index`, or NULL past the last. */
SLIDE_API const SlideAlgorithmInfo *slide_registry_algorithm(const SlideRegistry *registry,
                                                             size_t index);
SLIDE_API const SlideHeuristicInfo *slide_registry_heuristic(const SlideRegistry *registry,
                                                             size_t index);

/* The entry of that name, or NULL with an error that lists the names. */
SLIDE_API const SlideAlgorithmInfo *slide_registry_find_algorithm(const SlideRegistry *registry,
                                                                  const char *name, GError **error);
SLIDE_API const SlideHeuristicInfo *slide_registry_find_heuristic(const SlideRegistry *registry,
                                                                  const char *name, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlideRegistry, slide_registry_free)

G_END_DECLS
