#include "heuristic/heuristic.h"

SlideHeuristic *slide_heuristic_new(const SlideHeuristicInfo *info, const SlidePuzzle *puzzle,
                                    GError **error) {
    if (!slide_puzzle_fits(puzzle, info->name, info->max_cells, error))
        return NULL;
    const SlideHeuristicKind *kind = (const SlideHeuristicKind *)info;
    const uint32_t cells = puzzle->cells;
    SlideHeuristic *heuristic = g_new(SlideHeuristic, 1);
    *heuristic = (SlideHeuristic){kind, cells, g_malloc0((size_t)cells * cells)};
    for (uint32_t tile = 1; tile < cells; tile++)
        for (uint32_t cell = 0; cell < cells; cell++)
            heuristic->costs[tile * cells + cell] = (uint8_t)kind->tile_cost(puzzle, tile, cell);
    return heuristic;
}

void slide_heuristic_free(SlideHeuristic *heuristic) {
    if (heuristic)
        g_free(heuristic->costs);
    g_free(heuristic);
}

uint32_t slide_heuristic_value(const SlideHeuristic *heuristic, const uint32_t *tiles) {
    uint32_t sum = 0;
    for (uint32_t cell = 0; cell < heuristic->cells; cell++)
        sum += slide_tile_cost(heuristic, tiles[cell], cell);
    return sum;
}
