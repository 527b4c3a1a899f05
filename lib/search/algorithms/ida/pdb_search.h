/* Counts the nodes of subtrees under additive pattern databases, in no particular order.
 *
 * It needs no paths and no distances. A node has its tiles, each pattern's key and uphill moves
 * (see heuristic/pdb/uphill.h), and each partition's half slack: (threshold - g - the partition's
 * sum) / 2. An uphill move lowers that by 1, and any other keeps it. So a parent tells which
 * children are pruned, and only a live child reads the cache, once for each partition.
 *
 * There are two stacks. A step pops a batch of parents from one, and pushes their live children
 * onto the other, so each node is written just once. */
#pragma once

#include "search/algorithms/ida/iteration.h"

typedef struct SlidePdbSearch SlidePdbSearch;

/* Whether it can search this unit. The iteration must have a cache of uphill moves. */
bool slide_pdb_search_takes(const SlideWorkUnit *unit);

SlidePdbSearch *slide_pdb_search_new(const SlideIteration *iteration);
void slide_pdb_search_free(SlidePdbSearch *counter);

/* A unit that holds a goal is left unfinished. */
SlideUnitResult slide_pdb_search_count(SlidePdbSearch *counter, const SlideWorkUnit *unit);
