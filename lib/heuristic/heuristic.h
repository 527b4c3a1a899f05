#pragma once

#include "board/puzzle.h"

#include <slidekit/heuristic.h>

/* A heuristic that is a sum over the tiles. A registry hands out pointers to `info`. */
typedef struct {
    SlideHeuristicInfo info;
    uint32_t (*tile_cost)(const SlidePuzzle *puzzle, uint32_t tile, uint32_t cell);
} SlideHeuristicKind;

struct SlideHeuristic {
    const SlideHeuristicKind *kind;
    uint32_t cells;
    uint8_t *costs; /* by tile * cells + cell; 0 for the blank */
};

extern const SlideHeuristicKind slide_manhattan;

static inline uint32_t slide_tile_cost(const SlideHeuristic *heuristic, uint32_t tile,
                                       uint32_t cell) {
    return heuristic->costs[tile * heuristic->cells + cell];
}
