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

bool slide_options_set_prune(SlideOptions *options, const char *name, GError **error) {
    const bool fsm = g_ascii_strcasecmp(name, "fsm") == 0;
    if (!fsm && g_ascii_strcasecmp(name, "parent") != 0)
        return slide_fail(error, SLIDE_ERROR_INVALID,
                          "there is no such pruning; choose parent or fsm");
    options->prune = fsm ? SLIDE_PRUNE_FSM : SLIDE_PRUNE_PARENT;
    return true;
}

void slide_options_set_partition(SlideOptions *options, const char *partition) {
    options->partition = g_intern_string(partition);
}

const SlideHeuristicInfo *slide_options_heuristic(const SlideOptions *options) {
    return !options->heuristic && options->partition ? &slide_pdb.info : options->heuristic;
}

bool slide_options_validate(const SlideOptions *options, GError **error) {
    if (!options)
        return true;
    const SlideAlgorithm *algorithm = options->algorithm;
    const SlideHeuristicInfo *heuristic = slide_options_heuristic(options);
    if (heuristic && !algorithm->info.informed)
        return slide_fail(error, SLIDE_ERROR_UNSUPPORTED,
                          "%s uses no heuristic; leave out %s, or choose an algorithm such as ida",
                          algorithm->info.name, heuristic->name);
    if (options->prune == SLIDE_PRUNE_FSM && !algorithm->prunes)
        return slide_fail(error, SLIDE_ERROR_UNSUPPORTED,
                          "%s needs no fsm pruning; leave it out, or choose ida",
                          algorithm->info.name);
    return !heuristic || slide_heuristic_takes(heuristic, options->partition, error);
}
