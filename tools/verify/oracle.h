/* True distances on boards of up to 9 cells, by a search that shares no code with the library. */
#pragma once

#include <slidekit/slidekit.h>

#define ORACLE_MAX_CELLS 9

typedef struct {
    uint32_t tiles[ORACLE_MAX_CELLS];
    int32_t distance; /* -1 if the goal cannot be reached */
} Arrangement;

/* Every arrangement of the puzzle's tiles, in lexicographic order. */
GArray *all_arrangements(const SlidePuzzle *puzzle);
