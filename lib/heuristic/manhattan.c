#include "heuristic/heuristic.h"

static uint32_t steps_from_home(const SlidePuzzle *puzzle, uint32_t tile, uint32_t cell) {
    return slide_cell_distance(puzzle->size, cell, puzzle->home[tile]);
}

const SlideHeuristicKind slide_manhattan = {
    .info = {.name = "manhattan",
             .summary = "the sum of the tiles' distances from their places",
             .max_cells = SLIDE_MAX_SEARCH_CELLS,
             .consistent = true},
    .tile_cost = steps_from_home,
};
