#include "search/options.h"

#include "base/error.h"

#include <string.h>

const SlideOptions slide_default_options = {.algorithm = &slide_auto, .order = SLIDE_MOVE_LETTERS};

SlideOptions *slide_options_new(const SlideRegistry *registry) {
    SlideOptions *options = g_memdup2(&slide_default_options, sizeof *options);
    options->registry = registry;
    return options;
}

void slide_options_free(SlideOptions *options) {
    g_free(options);
}

bool slide_options_set_algorithm(SlideOptions *options, const char *name, GError **error) {
    const SlideAlgorithmInfo *info = slide_registry_find_algorithm(options->registry, name, error);
    if (info)
        options->algorithm = (const SlideAlgorithm *)info;
    return info != NULL;
}

bool slide_options_set_heuristic(SlideOptions *options, const char *name, GError **error) {
    const SlideHeuristicInfo *info = slide_registry_find_heuristic(options->registry, name, error);
    if (info)
        options->heuristic = info;
    return info != NULL;
}

bool slide_options_set_order(SlideOptions *options, const char *order, GError **error) {
    uint32_t seen = 0;
    for (const char *letter = order; *letter; letter++)
        seen |= 1U << slide_move_from_letter(*letter);
    if (strlen(order) != SLIDE_MOVES || seen != (1U << SLIDE_MOVES) - 1) {
        g_autofree char *shown = slide_excerpt(order, strlen(order));
        return slide_fail(error, SLIDE_ERROR_INVALID,
                          "'%s' is not a move order; give U, L, R and D once each", shown);
    }
    for (size_t i = 0; i < SLIDE_MOVES; i++)
        options->order[i] = g_ascii_toupper(order[i]);
    return true;
}

bool slide_options_validate(const SlideOptions *options, GError **error) {
    if (options && options->heuristic && !options->algorithm->info.informed)
        return slide_fail(error, SLIDE_ERROR_UNSUPPORTED,
                          "%s uses no heuristic; leave out %s, or choose an algorithm such as ida",
                          options->algorithm->info.name, options->heuristic->name);
    return true;
}
