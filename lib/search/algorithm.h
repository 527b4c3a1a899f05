/* What an algorithm is given, and what it must leave behind. */
#pragma once

#include "base/budget.h"
#include "base/watch.h"
#include "board/steps.h"
#include "heuristic/heuristic.h"
#include "space/distances.h"

#include <slidekit/solver.h>

/* What a solver keeps from one board to the next. */
typedef struct {
    SlideBudget budget;
    SlideDistances *distances; /* NULL until a search builds it */
    uint64_t nodes_searched;   /* by "auto", while it had no table */
} SlideMemo;

typedef struct {
    const SlidePuzzle *puzzle;
    SlidePacking packing;
    const SlideSteps *steps;
    const SlideHeuristic *heuristic;
    const uint32_t *start; /* solvable */
    uint64_t node_limit;
    bool vector; /* SLIDE_AVX2 functions may run */
    SlideMemo *memo;
    SlideWatch *watch;
    SlideResult *result;
} SlideSearch;

/* A registry hands out pointers to `info`. */
typedef struct {
    SlideAlgorithmInfo info;
    /* Sets the result's counters and lower bound. Then either sets its moves or stops the watch;
     * doing neither means that the node limit was reached. */
    void (*search)(const SlideSearch *search);
} SlideAlgorithm;

extern const SlideAlgorithm slide_auto, slide_bfs, slide_bibfs, slide_ida, slide_table;

/* Runs an algorithm, and records in the result that it was the one. */
void slide_search_run(const SlideSearch *search, const SlideAlgorithm *algorithm);
