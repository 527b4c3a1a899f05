#include "heuristic/heuristic.h"

#include "base/error.h"

bool slide_heuristic_takes(const SlideHeuristicInfo *info, const char *partition, GError **error) {
    return !partition || info == &slide_pdb.info ||
           slide_fail(error, SLIDE_ERROR_UNSUPPORTED, "%s takes no partition; only pdb does",
                      info->name);
}

SlideHeuristic *slide_heuristic_new(const SlideHeuristicInfo *info, const SlidePuzzle *puzzle,
                                    const char *partition, GError **error) {
    const SlideHeuristicKind *kind = (const SlideHeuristicKind *)info;
    if (!slide_heuristic_takes(info, partition, error) ||
        !slide_puzzle_fits(puzzle, info->name, info->max_cells, error))
        return NULL;
    const uint32_t cells = puzzle->cells;
    g_autoptr(SlideHeuristic) heuristic = g_new(SlideHeuristic, 1);
    *heuristic = (SlideHeuristic){.kind = kind,
                                  .puzzle = puzzle,
                                  .cells = cells,
                                  .prepared = !kind->prepare,
                                  .memo_words = 1};
    if (kind->tile_cost) {
        heuristic->costs = g_malloc0((size_t)cells * cells);
        for (uint32_t tile = 1; tile < cells; tile++)
            for (uint32_t cell = 0; cell < cells; cell++)
                heuristic->costs[tile * cells + cell] =
                    (uint8_t)kind->tile_cost(puzzle, tile, cell);
    }
    return !kind->init || kind->init(heuristic, partition, error) ? g_steal_pointer(&heuristic)
                                                                  : NULL;
}

void slide_heuristic_free(SlideHeuristic *heuristic) {
    if (!heuristic)
        return;
    if (heuristic->data)
        heuristic->kind->free_data(heuristic->data);
    g_free(heuristic->costs);
    g_free(heuristic);
}

bool slide_heuristic_prepare_within(SlideHeuristic *heuristic, SlideBudget *budget,
                                    SlideWatch *watch) {
    if (!heuristic->prepared) {
        slide_watch_begin_setup(watch);
        heuristic->kind->prepare(heuristic, budget, watch);
        slide_watch_end_setup(watch);
        heuristic->prepared = !slide_watch_stopped(watch);
    }
    return heuristic->prepared;
}

SlideStatus slide_heuristic_prepare(SlideHeuristic *heuristic, const SlideControl *control) {
    g_autoptr(SlideControl) fallback = NULL;
    SlideWatch watch;
    slide_watch_start(&watch, slide_control_or_default(control, &fallback));
    heuristic->own_budget.limit = watch.control->memory_limit;
    slide_heuristic_prepare_within(heuristic, &heuristic->own_budget, &watch);
    return watch.status;
}

uint32_t slide_heuristic_value(const SlideHeuristic *heuristic, const uint32_t *tiles) {
    g_return_val_if_fail(heuristic->prepared, 0);
    uint8_t bytes[SLIDE_MAX_SEARCH_CELLS];
    for (uint32_t cell = 0; cell < heuristic->cells; cell++)
        bytes[cell] = (uint8_t)tiles[cell];
    uint64_t memo[SLIDE_MAX_MEMO_WORDS];
    heuristic->kind->start(heuristic, bytes, memo);
    return slide_summary_h(memo[0]);
}
