/* The fast path of A*, where slide_compact_nodes_suit(). It expands the same nodes in the same
 * order as astar.c. */
#pragma once

#include "search/containers/open_list.h"
#include "search/core/compact_node.h"
#include "search/core/path.h"
#include "search/core/weight.h"

/* `closed` must be empty, and `open` not yet initialised. The caller clears both. */
void slide_compact_astar(SlideSearch *search, SlideStateTable *closed, SlideOpenList *open);
