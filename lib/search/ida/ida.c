/* IDA*: the loop over the bounds. */
#include "search/ida/iteration.h"

#include <string.h>

static void remember(SlideIteration *iteration, uint64_t nodes) {
    const uint64_t usual_growth = 6;
    uint64_t *history = iteration->history;
    memmove(history + 1, history, sizeof iteration->history - sizeof *history);
    history[0] = MAX(nodes, 1);
    iteration->history_count = MIN(iteration->history_count + 1, SLIDE_REMEMBERED_ITERATIONS);
    /* The first iterations grow erratically. */
    const double growth =
        history[1] ? (double)history[0] / (double)history[1] : (double)usual_growth;
    iteration->expected =
        (uint64_t)((double)history[0] * CLAMP(growth, 1.5, 2.0 * (double)usual_growth));
}

static bool prepare_rules(const SlideSearch *search) {
    SlideMemo *memo = search->memo;
    if (memo->rules.data && memo->rules_effort == search->rules_effort)
        return true;
    slide_block_free(&memo->rules);
    memo->rules_effort = search->rules_effort;
    slide_watch_begin_setup(search->watch);
    const bool built = slide_rules_build(&memo->rules, search->puzzle->size, search->steps,
                                         search->rules_effort, &memo->budget, search->watch);
    slide_watch_end_setup(search->watch);
    return built;
}

static void iterate(SlideIteration *iteration, const SlideIterator *iterator) {
    const SlideSearch *search = iteration->search;
    SlideWatch *watch = search->watch;
    for (uint32_t finished = 0; iteration->bound > finished && !iteration->moves;) {
        const uint64_t before = iteration->counts.generated;
        finished = iteration->bound;
        search->result->lower_bound = MAX(search->result->lower_bound, iteration->bound);
        watch->depth = iteration->bound;
        watch->nodes = before;
        watch->nodes_expected = before + iteration->expected;
        if (slide_watch_poll(watch))
            iterator->run(iteration);
        remember(iteration, iteration->counts.generated - before);
    }
    watch->nodes_expected = 0;
    if (iteration->workspace)
        iterator->free_workspace(iteration->workspace);
}

static void search_ida(const SlideSearch *search) {
    SlideResult *result = search->result;
    SlideHeuristic *heuristic = search->heuristic;
    const bool plain =
        heuristic->kind == &slide_manhattan && search->rules_effort == SLIDE_RULES_PARENT;
    result->generated++;
    if (!slide_heuristic_prepare_within(heuristic, &search->memo->budget, search->watch))
        return;
    result->partition = heuristic->partition;

    uint8_t start[SLIDE_MAX_SEARCH_CELLS];
    for (uint32_t cell = 0; cell < search->puzzle->cells; cell++)
        start[cell] = (uint8_t)search->start[cell];
    uint64_t memo[SLIDE_MAX_MEMO_WORDS];
    heuristic->kind->start(heuristic, start, memo);
    result->h0 = slide_summary_h(memo[0]);
    result->lower_bound = MAX(result->lower_bound, result->h0);
    if (result->h0 == 0) {
        result->moves = g_strdup("");
        return;
    }
    if (!plain && !prepare_rules(search))
        return;

    SlideIteration iteration = {.search = search,
                                .start = start,
                                .memo = memo,
                                .bound = result->h0,
                                .counts = {result->generated, result->expanded}};
    iterate(&iteration, plain ? &slide_manhattan_iterator : &slide_batched_iterator);
    result->generated = iteration.counts.generated;
    result->expanded = iteration.counts.expanded;
    result->moves = iteration.moves;
}

const SlideAlgorithm slide_ida = {
    .info = {.name = "ida",
             .summary = "iterative-deepening A*",
             .max_cells = SLIDE_MAX_SEARCH_CELLS,
             .optimal = true,
             .informed = true},
    .prunes = true,
    .search = search_ida,
};
