/* What determines the tree of an IDA* search. Checkpoints and other processes get it as a GVariant.
 */
#pragma once

#include "search/algorithms/ida/ida.h"

/* The rows and columns; the start and the goal, and whether those are exchanged; the cost model,
 * its precision and the move order; the heuristic and its values; the weight; and the automaton's
 * size. */
#define SLIDE_IDA_METHOD_TYPE "(uuauaubsussa{ss}du)"

/* The strings and arrays are the variant's. */
typedef struct {
    SlideSize size;
    const uint32_t *start, *goal;
    bool is_reversed;
    SlideCost cost;
    SlidePrecision precision;
    const char *order;
    const SlideHeuristicDeclaration *heuristic;
    SlideValues heuristic_values;
    SlideWeight weight;
    SlideFsmSize fsm_size;
} SlideIdaMethod;

/* Returns a floating reference. */
GVariant *slide_ida_method_of(const SlideIda *ida, const SlideSearch *search);

/* False if it makes no sense, or its heuristic is not built in. */
bool slide_ida_method_parse(SlideIdaMethod *method, GVariant *variant);
