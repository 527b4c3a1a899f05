/* The fastest optimal way. How hard a board is, and how many will follow, only shows by trying.
 * So on small boards IDA* runs until it has cost as much as the sure way would, which then takes
 * over: never more than about twice the better choice. */
#include "search/algorithm.h"

/* Measured on 3x3 and 2x5: a table entry costs as much as this many IDA* nodes. */
#define NODES_PER_TABLE_ENTRY 4
/* Bidirectional search solves any board of 12 cells in about this many IDA* nodes' time. */
#define NODES_PER_BIDIRECTIONAL_SEARCH UINT64_C(1000000000)

/* Whether IDA* ended the call, with a solution or at the caller's own limit. */
static bool ida_settles_it(const SlideSearch *search, uint64_t allowance) {
    SlideSearch trial = *search;
    trial.node_limit = MIN(search->node_limit, allowance);
    slide_search_run(&trial, &slide_ida);
    return search->result->moves || slide_watch_stopped(search->watch) ||
           allowance >= search->node_limit;
}

static void search_tiny(const SlideSearch *search) {
    SlideMemo *memo = search->memo;
    const uint64_t price =
        (uint64_t)slide_rank_count(search->puzzle->cells) * NODES_PER_TABLE_ENTRY;
    if (memo->nodes_searched < price) {
        const bool settled = ida_settles_it(search, price - memo->nodes_searched);
        memo->nodes_searched += search->result->generated;
        if (settled)
            return;
    }
    slide_search_run(search, &slide_table);
}

static void search_auto(const SlideSearch *search) {
    const uint32_t cells = search->puzzle->cells;
    const uint64_t memory = search->memo->budget.limit;
    if (cells <= SLIDE_MAX_TABLE_CELLS && slide_distances_bytes(cells) <= memory)
        search_tiny(search);
    else if (cells > SLIDE_MAX_RANKED_CELLS || memory < slide_rank_count(cells) * UINT64_C(2))
        slide_search_run(search, &slide_ida);
    else if (!ida_settles_it(search, NODES_PER_BIDIRECTIONAL_SEARCH))
        slide_search_run(search, &slide_bibfs);
}

const SlideAlgorithm slide_auto = {
    .info = {.name = "auto",
             .summary = "the fastest optimal way for the boards at hand",
             .max_cells = SLIDE_MAX_SEARCH_CELLS,
             .optimal = true,
             .informed = true},
    .search = search_auto,
};
