/* The heuristics that add up a cost for each tile. */
#include "heuristic/heuristic.h"

uint32_t slide_steps_from_home(const SlidePuzzle *puzzle, uint32_t tile, uint32_t cell) {
    return slide_cell_distance(puzzle->size, cell, puzzle->home[tile]);
}

static uint32_t is_away_from_home(const SlidePuzzle *puzzle, uint32_t tile, uint32_t cell) {
    return cell != puzzle->home[tile];
}

void slide_sum_start(const SlideHeuristic *heuristic, const uint8_t *tiles, uint64_t *memo) {
    uint32_t sum = 0;
    for (uint32_t cell = 0; cell < heuristic->cells; cell++)
        sum += slide_tile_cost(heuristic, tiles[cell], cell);
    memo[0] = sum;
}

static void evaluate(const SlideHeuristic *heuristic, SlideChildren *children) {
    slide_evaluate_each(heuristic, children, slide_sum_after);
}

const SlideHeuristicKind slide_manhattan = {
    .info = {.name = "manhattan",
             .summary = "the sum of the tiles' distances from their places",
             .max_cells = SLIDE_MAX_SEARCH_CELLS,
             .consistent = true},
    .alternating = true,
    .tile_cost = slide_steps_from_home,
    .start = slide_sum_start,
    .evaluate = evaluate,
};

const SlideHeuristicKind slide_misplaced = {
    .info = {.name = "misplaced",
             .summary = "the number of tiles that are not in their places",
             .max_cells = SLIDE_MAX_SEARCH_CELLS,
             .consistent = true},
    .tile_cost = is_away_from_home,
    .start = slide_sum_start,
    .evaluate = evaluate,
};
