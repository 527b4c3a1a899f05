/* What every search has in common: the checks before it, and the replay after it. */
#include "base/cpu.h"
#include "base/error.h"
#include "search/options.h"

#include <slidekit/moves.h>

#include <string.h>

struct SlideSolver {
    const SlidePuzzle *puzzle;
    SlideOptions options;
    SlideSteps *steps;
    SlideHeuristic *heuristic; /* NULL for a blind algorithm */
    SlideControl *default_control;
    SlideMemo memo;
    bool vector;
};

SlideSolver *slide_solver_new(const SlidePuzzle *puzzle, const SlideOptions *options,
                              GError **error) {
    options = options ? options : &slide_default_options;
    const SlideAlgorithmInfo *algorithm = &options->algorithm->info;
    if (!slide_options_validate(options, error) ||
        !slide_puzzle_fits(puzzle, algorithm->name, algorithm->max_cells, error))
        return NULL;

    g_autoptr(SlideSolver) solver = g_new0(SlideSolver, 1);
    solver->puzzle = puzzle;
    solver->options = *options;
    solver->steps = slide_steps_new(puzzle->size, options->order);
    solver->vector = slide_use_avx2();
    if (algorithm->informed) {
        const SlideHeuristicInfo *named = slide_options_heuristic(options);
        solver->heuristic = slide_heuristic_new(named ? named : &slide_manhattan.info, puzzle,
                                                options->partition, error);
        if (!solver->heuristic)
            return NULL;
    }
    return g_steal_pointer(&solver);
}

static void forget_tables(SlideMemo *memo) {
    g_clear_pointer(&memo->distances, slide_distances_free);
    g_clear_pointer(&memo->tables, slide_heuristic_free);
    slide_block_free(&memo->rules);
    slide_block_free(&memo->nodes);
    memo->rules_effort = SLIDE_RULES_PARENT;
}

void slide_solver_free(SlideSolver *solver) {
    if (!solver)
        return;
    forget_tables(&solver->memo);
    slide_control_free(solver->default_control);
    slide_heuristic_free(solver->heuristic);
    g_free(solver->steps);
    g_free(solver);
}

void slide_result_free(SlideResult *result) {
    if (result)
        g_free(result->moves);
    g_free(result);
}

static void name_method(SlideResult *result, const SlideAlgorithm *algorithm,
                        const SlideHeuristic *heuristic, bool fsm) {
    result->algorithm = algorithm->info.name;
    result->heuristic = algorithm->info.informed ? heuristic->kind->info.name : NULL;
    result->partition = algorithm->info.informed ? heuristic->partition : NULL;
    result->prune = fsm ? "fsm" : "parent";
}

void slide_search_run(const SlideSearch *search, const SlideAlgorithm *algorithm) {
    name_method(search->result, algorithm, search->heuristic,
                search->rules_effort != SLIDE_RULES_PARENT);
    search->result->h0 = 0;
    algorithm->search(search);
}

static bool reaches_goal(const SlidePuzzle *puzzle, const uint32_t *start, const char *moves) {
    uint32_t tiles[SLIDE_MAX_SEARCH_CELLS];
    memcpy(tiles, start, puzzle->cells * sizeof *tiles);
    SlideReplay replay;
    return slide_replay(puzzle->size, tiles, moves, SLIDE_NOTATION_BLANK, &replay, NULL) &&
           replay.legal && memcmp(tiles, puzzle->goal, puzzle->cells * sizeof *tiles) == 0;
}

static void search_solvable(SlideSolver *solver, const uint32_t *tiles, const SlideControl *control,
                            SlideResult *result) {
    SlideBudget *budget = &solver->memo.budget;
    if (budget->limit != control->memory_limit)
        solver->memo.planned = false;
    budget->limit = control->memory_limit;
    if (budget->used > budget->limit) /* built under a more generous limit */
        forget_tables(&solver->memo);
    budget->peak = budget->used;

    SlideWatch watch;
    slide_watch_start(&watch, control);
    const SlideSearch search = {.puzzle = solver->puzzle,
                                .packing = slide_packing(solver->puzzle->cells),
                                .steps = solver->steps,
                                .heuristic = solver->heuristic,
                                .rules_effort = solver->options.prune == SLIDE_PRUNE_FSM
                                                    ? SLIDE_RULES_FULL
                                                    : SLIDE_RULES_PARENT,
                                .heuristic_is_open = !slide_options_heuristic(&solver->options),
                                .pruning_is_open = solver->options.prune == SLIDE_PRUNE_OPEN,
                                .start = tiles,
                                .node_limit = MAX(control->node_limit, 1),
                                .vector = solver->vector,
                                .memo = &solver->memo,
                                .watch = &watch,
                                .result = result};
    slide_search_run(&search, solver->options.algorithm);
    if (!result->moves)
        slide_watch_stop(&watch, SLIDE_STATUS_NODE_LIMIT);

    result->searched = true;
    result->status = result->moves ? SLIDE_STATUS_SOLVED : watch.status;
    result->seconds = slide_watch_seconds(&watch);
    result->setup_seconds = watch.setup_seconds;
    result->peak_bytes = budget->peak;
}

SlideResult *slide_solve(SlideSolver *solver, const uint32_t *tiles, const SlideControl *control,
                         GError **error) {
    if (!slide_board_validate(solver->puzzle->size, tiles, error))
        return NULL;
    g_autoptr(SlideResult) result = g_new0(SlideResult, 1);
    result->status = SLIDE_STATUS_UNSOLVABLE;
    name_method(result, solver->options.algorithm, solver->heuristic,
                solver->options.prune == SLIDE_PRUNE_FSM);
    memcpy(result->order, solver->options.order, sizeof result->order);
    if (slide_is_solvable(solver->puzzle, tiles))
        search_solvable(solver, tiles, slide_control_or_default(control, &solver->default_control),
                        result);
    if (!result->moves)
        return g_steal_pointer(&result);

    if (!reaches_goal(solver->puzzle, tiles, result->moves)) {
        slide_fail(error, SLIDE_ERROR_INTERNAL, "%s returned moves that do not reach the goal",
                   result->algorithm);
        return NULL;
    }
    result->length = (uint32_t)strlen(result->moves);
    result->optimal = solver->options.algorithm->info.optimal;
    if (result->optimal)
        result->lower_bound = result->length;
    return g_steal_pointer(&result);
}
