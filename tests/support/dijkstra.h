/* The least cost of every board of a puzzle of up to 9 cells, straight from the definitions. */
#pragma once

#include "support/support.h"

GHashTable *dijkstra_costs(const SlidePuzzle *puzzle, SlideCost cost);

/* -1 if the board is not in the table. */
double dijkstra_cost(GHashTable *costs, const Board *board);

/* The number of cheapest solutions of a solvable board. */
uint64_t dijkstra_solutions(GHashTable *costs, const Board *board);
