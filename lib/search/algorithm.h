/* What an algorithm is given, and what it must leave behind. */
#pragma once

#include "base/budget.h"
#include "base/watch.h"
#include "heuristic/pdb/plan.h"
#include "search/rules.h"
#include "space/distances.h"

#include <slidekit/solver.h>

/* What a solver keeps from one board to the next. */
typedef struct {
    SlideBudget budget;
    SlideDistances *distances; /* NULL until a search builds it */
    SlideBlock rules;          /* likewise empty */
    SlideRulesEffort rules_effort;
    SlideBlock nodes; /* scratch, kept because mapping it anew costs as much as a short search */

    /* Where "auto" stands on its ladder. */
    SlideHeuristic *tables;
    double spent; /* on this rung */
    bool planned;
    SlidePlan next_tables;
} SlideMemo;

typedef struct {
    const SlidePuzzle *puzzle;
    SlidePacking packing;
    const SlideSteps *steps;
    SlideHeuristic *heuristic; /* perhaps not yet prepared */
    SlideRulesEffort rules_effort;
    bool heuristic_is_open, pruning_is_open; /* the caller named none */
    const uint32_t *start;                   /* solvable */
    uint64_t node_limit;
    bool vector; /* SLIDE_AVX2 functions may run */
    SlideMemo *memo;
    SlideWatch *watch;
    SlideResult *result;
} SlideSearch;

/* A registry hands out pointers to `info`. */
typedef struct {
    SlideAlgorithmInfo info;
    bool prunes; /* can follow rules */
    /* Adds to the result's counters and raises its lower bound. Then either sets its moves or stops
     * the watch; doing neither means that the node limit was reached. */
    void (*search)(const SlideSearch *search);
} SlideAlgorithm;

extern const SlideAlgorithm slide_auto, slide_bfs, slide_bibfs, slide_ida, slide_table;

/* Runs an algorithm, and records in the result that it was the one. */
void slide_search_run(const SlideSearch *search, const SlideAlgorithm *algorithm);
