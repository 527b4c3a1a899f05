/* IDA* (Korf 1985): the loop over the thresholds.
 *
 * Each threshold is the least key that the iteration before it pruned. But real-valued costs give
 * nearly every node a key of its own, so that would admit one more node an iteration. There the
 * threshold rises by a stride that keeps the iterations growing, and the one that finds a solution
 * goes on by branch and bound, as in IDA*_CR (Sarkar, Chakrabarti, Ghose and De Sarkar). Whole tile
 * costs give many iterations that hardly grow, so `auto` asks for strides there too. */
#include "search/algorithms/ida/ida.h"

#include "base/error.h"
#include "search/algorithms/ida/resume_point.h"
#include "search/algorithms/ida/speculation.h"
#include "search/algorithms/ida/spread.h"
#include "search/core/registry.h"

enum {
    /* How many times the nodes of the last iteration a stride should lead to. */
    LEAST_GROWTH = 2,
    MOST_GROWTH = 6,
    FIRST_STRIDES_PER_UNIT = 16,
    LONGEST_STRIDE = 16,
    /* Iterations are skipped only after one of this size, which later ones need as their top. */
    NODES_BEFORE_SKIPPING = 1 << 11,
};

const char *const slide_prune_choices[] = {"parent", "fsm", NULL};

/* Whether the Manhattan engine or the batched engine can serve. */
static bool suits_fast_engines(SlideCost cost, SlideWeight weight,
                               const SlideEvaluator *evaluator) {
    return cost == SLIDE_COST_UNIT && slide_weight_is_one(weight) && evaluator &&
           evaluator->evaluate;
}

static SlideWeight weight_of(const SlideSetup *setup) {
    const double weight = slide_values_number(setup->values, "weight");
    return isnan(weight) ? SLIDE_WEIGHT_ONE : slide_weight_of(weight);
}

/* The automaton keeps one of several sequences of equal length, whatever tiles they move. Which one
 * depends on the move order, and so would the counts of a finished iteration. */
bool slide_check_pruning(const SlideSetup *setup, GError **error) {
    const SlideHeuristicDeclaration *heuristic =
        setup->heuristic ? slide_declaration_of(setup->heuristic) : &slide_manhattan;
    return slide_values_number(setup->values, "prune") != SLIDE_PRUNE_FSM ||
           (suits_fast_engines(setup->cost, weight_of(setup), heuristic->evaluator) &&
            slide_values_number(setup->values, "finish-iteration") != 1) ||
           slide_fail(
               error, SLIDE_ERROR_UNSUPPORTED,
               "fsm pruning works only at unit cost and weight 1, with a built-in heuristic, "
               "and without finishing the iteration; leave out fsm");
}

static void *create(const SlideSetup *setup, GError **error G_GNUC_UNUSED) {
    SlideIda *ida = g_new0(SlideIda, 1);
    const bool by_fsm = slide_values_number(setup->values, "prune") == SLIDE_PRUNE_FSM;
    ida->weight = weight_of(setup);
    ida->fsm_size = by_fsm ? SLIDE_FSM_FULL : SLIDE_FSM_PARENT;
    ida->finishes_iteration = slide_values_number(setup->values, "finish-iteration") == 1;
    for (size_t prune = 0; prune < G_N_ELEMENTS(ida->values); prune++) {
        slide_values_init(&ida->values[prune], slide_ida.parameters);
        slide_values_set(&ida->values[prune], "prune", slide_prune_choices[prune], NULL);
    }
    return ida;
}

void slide_ida_clear(SlideIda *ida) {
    slide_buffer_free(&ida->fsm);
    slide_buffer_free(&ida->scratch);
}

static void destroy(void *state) {
    slide_ida_clear(state);
    g_free(state);
}

static const SlideIdaEngine *choose_engine(const SlideIda *ida, const SlideSearch *search) {
    const SlideEvaluator *evaluator = search->method.heuristic->evaluator;
    if (!suits_fast_engines(search->problem->cost, ida->weight, evaluator))
        return &slide_general_engine;
    if (evaluator->is_additive_pdb)
        return &slide_pdb_engine;
    return evaluator->is_sum && evaluator->changes_by_one && ida->fsm_size == SLIDE_FSM_PARENT
               ? &slide_manhattan_engine
               : &slide_batched_engine;
}

bool slide_ida_prepare_fsm(SlideIda *ida, const SlideSearch *search) {
    if (ida->fsm.data && ida->built_fsm_size == ida->fsm_size)
        return true;
    slide_buffer_free(&ida->fsm);
    slide_monitor_begin_setup(search->monitor);
    const bool built =
        slide_fsm_build(&ida->fsm, search->problem->puzzle->size, search->problem->move_table,
                        ida->fsm_size, search->budget, search->monitor);
    slide_monitor_end_setup(search->monitor);
    ida->built_fsm_size = built ? ida->fsm_size : SLIDE_FSM_PARENT;
    return built;
}

static bool keeps_checkpoints(const SlideIda *ida, const SlideSearch *search) {
    return search->checkpoint && !ida->is_brief;
}

static const char *next_goal(SlideIda *ida, SlideScheduler *scheduler,
                             const SlideDeepening *deepening) {
    return keeps_checkpoints(ida, scheduler->iteration->search)
               ? slide_ida_next_goal_saving(ida, scheduler, deepening)
               : slide_scheduler_next_goal(scheduler);
}

static const char *first_goal(SlideIda *ida, SlideScheduler *scheduler,
                              const SlideDeepening *deepening) {
    const SlideSearch *search = scheduler->iteration->search;
    const bool speculates = ida->speculates && !search->bounds.moves && scheduler->iteration->fsm &&
                            search->method.heuristic->evaluator->is_additive_pdb &&
                            !keeps_checkpoints(ida, search);
    const char *goal = speculates ? slide_speculate(scheduler) : NULL;
    if (goal)
        return goal;
    slide_scheduler_start(scheduler);
    return next_goal(ida, scheduler, deepening);
}

/* Searches one iteration, or the rest of one that was restored. Returns whether it went through the
 * whole tree, at an unchanged threshold. */
static bool run_iteration(SlideIda *ida, SlideScheduler *scheduler, const SlideDeepening *deepening,
                          bool is_restored) {
    SlideIteration *iteration = scheduler->iteration;
    SlideSearch *search = iteration->search;
    if (!slide_search_poll(search))
        return false;
    slide_scheduler_begin_iteration(scheduler);
    for (const char *goal = (is_restored ? next_goal : first_goal)(ida, scheduler, deepening);
         goal && slide_search_report_solution(search, goal);
         goal = next_goal(ida, scheduler, deepening)) {
        iteration->incumbent_cost = search->bounds.fixed_cost;
        if (ida->finishes_iteration)
            continue;
        const SlideFixedCost key = slide_weighted_key(ida->weight, &search->problem->cost_table,
                                                      iteration->incumbent_cost, 0);
        if (key <= deepening->least_key)
            break;
        iteration->threshold = MIN(iteration->threshold, key - 1);
    }
    return (iteration->incumbent_cost == SLIDE_INFINITE_COST || ida->finishes_iteration) &&
           !slide_monitor_stopped(search->monitor);
}

/* Runs an iteration, and tells the caller about it. Returns the nodes that it generated. */
static uint64_t run_and_report(SlideIda *ida, SlideScheduler *scheduler, SlideDeepening *deepening,
                               bool is_restored) {
    const SlideSearch *search = scheduler->iteration->search;
    SlideMonitor *monitor = search->monitor;
    const SlideCostTable *costs = &search->problem->cost_table;
    const double scale = costs->whole ? ida->weight.denominator : 1;
    const double threshold = slide_cost_from_fixed(costs, scheduler->iteration->threshold) / scale;
    SlideIterationStart start = slide_search_begin_iteration(search);
    start.counts = deepening->before = is_restored ? deepening->before : start.counts;
    monitor->depth = (uint32_t)CLAMP(threshold, 0, UINT32_MAX);
    monitor->nodes_expected = start.counts.generated + scheduler->iteration->expected;
    const bool complete = run_iteration(ida, scheduler, deepening, is_restored);
    monitor->nodes_expected = 0;
    return slide_search_end_iteration(search, start, threshold, complete);
}

/* What strides are measured in; 0 if the thresholds rise without them. */
static SlideFixedCost stride_unit(const SlideIda *ida, const SlideProblem *problem) {
    const SlideCostTable *costs = &problem->cost_table;
    if (costs->whole)
        return ida->always_strides ? costs->dearest : 0;
    return slide_typical_move_cost(costs);
}

/* `earlier` and `latest` are the nodes of the last two iterations. */
static SlideFixedCost next_stride(SlideFixedCost unit, SlideFixedCost stride, uint64_t earlier,
                                  uint64_t latest) {
    if (latest < LEAST_GROWTH * earlier)
        return MIN(MAX(2 * stride, 1), LONGEST_STRIDE * unit);
    return latest > MOST_GROWTH * earlier ? stride / 2 + 1 : stride;
}

/* The first iterations grow erratically, so the growth is kept near that of the 15-puzzle. */
static uint64_t expected_nodes(uint64_t earlier, uint64_t latest, bool is_second) {
    const double growth = is_second ? MOST_GROWTH : (double)latest / (double)MAX(earlier, 1);
    return (uint64_t)((double)MAX(latest, 1) * CLAMP(growth, 1.5, 2.0 * MOST_GROWTH));
}

/* Sets up the iteration after one that held no goal, and generated `nodes`. */
static void raise_threshold(const SlideIda *ida, SlideIteration *iteration,
                            SlideDeepening *deepening, uint64_t nodes) {
    const SlideSearch *search = iteration->search;
    const SlideFixedCost unit = stride_unit(ida, search->problem);
    if (unit > 0)
        deepening->stride = next_stride(unit, deepening->stride, deepening->earlier_nodes, nodes);
    iteration->threshold = MAX(deepening->least_key, iteration->threshold + deepening->stride);
    iteration->expected = expected_nodes(deepening->earlier_nodes, nodes, iteration->expected == 0);
    deepening->earlier_nodes = nodes;
    while (ida->skips_known && nodes >= NODES_BEFORE_SKIPPING &&
           (double)iteration->threshold + 2 <= search->bounds.lower_bound) {
        deepening->least_key = iteration->threshold += 2;
        deepening->earlier_nodes = iteration->expected;
        iteration->expected *= MOST_GROWTH;
    }
}

static void deepen(SlideIda *ida, SlideScheduler *scheduler) {
    SlideIteration *iteration = scheduler->iteration;
    SlideSearch *search = iteration->search;
    const SlideCostTable *costs = &search->problem->cost_table;
    iteration->threshold = slide_weighted_key(ida->weight, costs, 0,
                                              slide_expander_h(&search->expander, search->root, 0));
    SlideDeepening deepening = {.least_key = iteration->threshold,
                                .stride =
                                    stride_unit(ida, search->problem) / FIRST_STRIDES_PER_UNIT,
                                .earlier_nodes = 1};
    ida->saved_at = 0;
    for (bool is_restored =
             keeps_checkpoints(ida, search) && slide_ida_restore(ida, scheduler, &deepening);
         ida->largest_expected == 0 || iteration->expected <= ida->largest_expected;
         is_restored = false) {
        const uint64_t generated = run_and_report(ida, scheduler, &deepening, is_restored);
        if (slide_monitor_stopped(search->monitor))
            return;
        if (iteration->incumbent_cost != SLIDE_INFINITE_COST) {
            if (slide_weight_is_one(ida->weight))
                slide_search_prove_incumbent(search);
            return;
        }
        slide_scheduler_remember(scheduler, generated);
        deepening.least_key = slide_scheduler_next_threshold(scheduler);
        SLIDE_ASSERT(deepening.least_key > iteration->threshold &&
                     deepening.least_key != SLIDE_INFINITE_COST);
        const SlideFixedCost bound = slide_bound_of_key(ida->weight, costs, deepening.least_key);
        slide_search_prove_fixed(search, MIN(bound, search->bounds.fixed_cost));
        if (slide_search_bounds_meet(search)) /* another algorithm found the incumbent */
            return;
        raise_threshold(ida, iteration, &deepening, generated);
    }
}

bool slide_ida_begin(SlideIda *ida, SlideSearch *search, SlideIteration *iteration,
                     SlideScheduler *scheduler) {
    const SlideIdaEngine *engine = choose_engine(ida, search);
    if (engine->needs_fsm && !slide_ida_prepare_fsm(ida, search))
        return false;
    *iteration = (SlideIteration){.search = search,
                                  .weight = ida->weight,
                                  .fsm = engine->needs_fsm ? ida->fsm.data : NULL,
                                  .scratch = &ida->scratch,
                                  .incumbent_cost = SLIDE_INFINITE_COST};
    slide_scheduler_init(scheduler, engine, iteration);
    return true;
}

static void solve(SlideSearch *search, void *state) {
    SlideIda *ida = state;
    if (choose_engine(ida, search)->search_whole && search->h0 == 0 && !ida->finishes_iteration) {
        /* The start is the goal, and needs no iteration. */
        slide_search_report_solution(search, "");
        return;
    }
    g_autoptr(SlideSpread) spread = ida->is_brief ? NULL : slide_spread_new(ida, search);
    if (spread && ida->fsm_size > MAX(ida->built_fsm_size, SLIDE_FSM_FULL))
        slide_spread_announce(spread); /* so that all ranks build the automaton at the same time */
    SlideIteration iteration;
    SlideScheduler scheduler;
    if (!slide_ida_begin(ida, search, &iteration, &scheduler))
        return;
    scheduler.spread = spread;
    deepen(ida, &scheduler);
    slide_scheduler_clear(&scheduler);
}

void slide_ida_run(SlideIda *ida, SlideSearch *search, SlideHeuristic *heuristic) {
    const bool by_fsm = ida->fsm_size != SLIDE_FSM_PARENT;
    const SlideValues *values = &ida->values[by_fsm ? SLIDE_PRUNE_FSM : SLIDE_PRUNE_PARENT];
    if (slide_count_children(search, 1) &&
        slide_search_use(search, (SlideMethod){&slide_ida, values, heuristic}))
        solve(search, ida);
}

const SlideAlgorithmDeclaration slide_ida = {
    .size = sizeof(SlideAlgorithmDeclaration),
    .info = {.name = "ida",
             .summary = "iterative-deepening A*",
             .costs = SLIDE_ALL_COSTS,
             .traits = SLIDE_OPTIMAL | SLIDE_INFORMED | SLIDE_REPORTS_ITERATIONS | SLIDE_RESUMABLE |
                       SLIDE_IGNORES_TILE_NAMES},
    .parameters = (const SlideParameter[]){SLIDE_WEIGHT_PARAMETER,
                                           SLIDE_PRUNE_PARAMETER("parent"),
                                           {.name = "finish-iteration",
                                            .summary = "go on to the end of the last iteration",
                                            .type = SLIDE_PARAMETER_FLAG,
                                            .default_value = "false"},
                                           {0}},
    .counters = (const SlideCounter[]){SLIDE_EXPANDED_BELOW_COUNTER, {0}},
    .check = slide_check_pruning,
    .create = create,
    .destroy = destroy,
    .solve = solve,
};
