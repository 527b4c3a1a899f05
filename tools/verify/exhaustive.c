/* Solvers, solvability and heuristics against the oracle. */
#include "cli/control.h"
#include "cli/messages.h"
#include "verify/checks.h"
#include "verify/oracle.h"

enum {
    SAMPLE_SEED = 1879,
    SAMPLE_PER_DEPTH = 8,
    FULL_SAMPLE_PER_DEPTH = 100,
    DEPTHS = 64,
    /* A solver that needs more nodes a board would take minutes over all of 3x3. */
    MOST_NODES_FOR_ALL = 50000,
};

/* Up to `per_depth` solvable boards at each distance, by reservoir sampling. */
static GArray *sample_by_depth(const GArray *all, uint32_t per_depth) {
    SlideRandom random = {SAMPLE_SEED};
    uint32_t met[DEPTHS] = {0};
    g_autofree guint *chosen = g_new0(guint, (size_t)DEPTHS * per_depth);
    for (guint i = 0; i < all->len; i++) {
        const int32_t depth = g_array_index(all, Arrangement, i).distance;
        if (depth < 0)
            continue;
        const uint32_t earlier = met[depth]++;
        const uint64_t slot =
            earlier < per_depth ? earlier : slide_random_below(&random, earlier + 1);
        if (slot < per_depth)
            chosen[(size_t)depth * per_depth + slot] = i;
    }
    GArray *sample = g_array_new(FALSE, FALSE, sizeof(Arrangement));
    for (size_t depth = 0; depth < DEPTHS; depth++)
        for (size_t i = 0; i < MIN(met[depth], per_depth); i++)
            g_array_append_vals(sample,
                                &g_array_index(all, Arrangement, chosen[depth * per_depth + i]), 1);
    return sample;
}

/* Returns the mean nodes generated. */
static uint64_t check_solver(Verification *verification, const SlidePuzzle *puzzle,
                             const SlideAlgorithmInfo *algorithm, const GArray *boards,
                             const char *which) {
    g_autoptr(SlideSolver) solver = solver_to_check(puzzle, algorithm);
    if (!solver)
        return 0;
    const SlideSize size = slide_puzzle_size(puzzle);
    g_autofree char *fault = NULL;
    uint64_t nodes = 0;
    for (guint i = 0; i < boards->len && !fault && !interrupted(); i++) {
        const Arrangement *board = &g_array_index(boards, Arrangement, i);
        fault = fault_in_answer(verification, solver, size, board->tiles, board->distance, &nodes);
    }
    report_check(verification, fault, "%ux%u, %s: %s %s", size.rows, size.cols, algorithm->name,
                 with_commas(boards->len).text, which);
    return nodes / MAX(boards->len, 1);
}

/* With no heuristic, checks the solvability rule. */
static void check_rule(Verification *verification, const SlidePuzzle *puzzle, const GArray *all,
                       const SlideHeuristicInfo *info) {
    const SlideSize size = slide_puzzle_size(puzzle);
    g_autoptr(GError) error = NULL;
    g_autoptr(SlideHeuristic) heuristic =
        info ? slide_heuristic_new(info, puzzle, NULL, &error) : NULL;
    g_autofree char *fault = error ? g_strdup(error->message) : NULL;
    const SlideStatus status =
        heuristic ? slide_heuristic_prepare(heuristic, verification->control) : SLIDE_STATUS_SOLVED;
    if (status != SLIDE_STATUS_SOLVED)
        fault = g_strdup(describe_stop(status));
    for (guint i = 0; i < all->len && !fault; i++) {
        const Arrangement *board = &g_array_index(all, Arrangement, i);
        const bool solvable = board->distance >= 0;
        if (heuristic ? solvable && slide_heuristic_value(heuristic, board->tiles) >
                                        (uint32_t)board->distance
                      : slide_is_solvable(puzzle, board->tiles) != solvable)
            fault = board_text(size, board->tiles);
    }
    report_check(verification, fault, "%ux%u, %s: %s on all %s arrangements", size.rows, size.cols,
                 info ? info->name : "solvability", info ? "h <= distance" : "right",
                 with_commas(all->len).text);
}

static void check_size(Verification *verification, SlideSize size, bool sampled) {
    g_autoptr(SlidePuzzle) puzzle = slide_puzzle_new(size, SLIDE_GOAL_LAST, NULL);
    g_autoptr(GArray) all = all_arrangements(puzzle);
    g_autoptr(GArray) sample =
        sample_by_depth(all, verification->full ? FULL_SAMPLE_PER_DEPTH : SAMPLE_PER_DEPTH);

    check_rule(verification, puzzle, all, NULL);
    for (size_t i = 0; slide_registry_heuristic(NULL, i); i++)
        check_rule(verification, puzzle, all, slide_registry_heuristic(NULL, i));
    for (size_t i = 0; slide_registry_algorithm(NULL, i); i++) {
        const SlideAlgorithmInfo *algorithm = slide_registry_algorithm(NULL, i);
        const uint64_t nodes = sampled ? check_solver(verification, puzzle, algorithm, sample,
                                                      "boards, of every depth")
                                       : 0;
        if (!sampled || (verification->full && nodes <= MOST_NODES_FOR_ALL))
            check_solver(verification, puzzle, algorithm, all, "arrangements, which is all");
    }
}

void check_exhaustively(Verification *verification) {
    check_size(verification, (SlideSize){2, 3}, false);
    check_size(verification, (SlideSize){3, 2}, false);
    check_size(verification, (SlideSize){3, 3}, true);
}
