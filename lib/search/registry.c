#include "base/error.h"
#include "search/algorithm.h"

#include <string.h>

static const SlideAlgorithm *const algorithms[] = {&slide_auto, &slide_bfs, &slide_bibfs,
                                                   &slide_ida, &slide_table};
static const SlideHeuristicKind *const heuristics[] = {&slide_manhattan, &slide_misplaced,
                                                       &slide_linear_conflict,
                                                       &slide_walking_distance, &slide_pdb};

/* Entries of either kind begin with their name. */
typedef struct {
    const char *noun;
    const void *const *entries;
    size_t count;
} Shelf;

struct SlideRegistry {
    Shelf algorithms, heuristics;
};

static const SlideRegistry built_in = {
    {"algorithm", (const void *const *)algorithms, G_N_ELEMENTS(algorithms)},
    {"heuristic", (const void *const *)heuristics, G_N_ELEMENTS(heuristics)},
};

SlideRegistry *slide_registry_new(void) {
    return g_memdup2(&built_in, sizeof built_in);
}

void slide_registry_free(SlideRegistry *registry) {
    g_free(registry);
}

static const void *entry_at(const Shelf *shelf, size_t index) {
    return index < shelf->count ? shelf->entries[index] : NULL;
}

static const void *entry_named(const Shelf *shelf, const char *name, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < shelf->count; i++) {
        const char *candidate = *(const char *const *)shelf->entries[i];
        if (g_ascii_strcasecmp(candidate, name) == 0)
            return shelf->entries[i];
        g_string_append_printf(known, "%s%s", i ? ", " : "", candidate);
    }
    g_autofree char *shown = slide_excerpt(name, strlen(name));
    slide_fail(error, SLIDE_ERROR_INVALID, "there is no %s '%s'; choose from %s", shelf->noun,
               shown, known->str);
    return NULL;
}

static const SlideRegistry *or_built_in(const SlideRegistry *registry) {
    return registry ? registry : &built_in;
}

const SlideAlgorithmInfo *slide_registry_algorithm(const SlideRegistry *registry, size_t index) {
    return entry_at(&or_built_in(registry)->algorithms, index);
}

const SlideHeuristicInfo *slide_registry_heuristic(const SlideRegistry *registry, size_t index) {
    return entry_at(&or_built_in(registry)->heuristics, index);
}

const SlideAlgorithmInfo *slide_registry_find_algorithm(const SlideRegistry *registry,
                                                        const char *name, GError **error) {
    return entry_named(&or_built_in(registry)->algorithms, name, error);
}

const SlideHeuristicInfo *slide_registry_find_heuristic(const SlideRegistry *registry,
                                                        const char *name, GError **error) {
    return entry_named(&or_built_in(registry)->heuristics, name, error);
}
