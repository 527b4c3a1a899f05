/* The resume point of IDA*, which a checkpoint keeps: the method, the iteration, and the resume
 * path in it. A search that goes on from there gets the moves and counts of one that never stopped.
 */
#pragma once

#include "search/algorithms/ida/method.h"

/* What the loop over the thresholds knows, besides the iteration itself. */
typedef struct {
    SlideFixedCost least_key; /* no solution has a lower key */
    SlideFixedCost stride;    /* the least rise of the threshold */
    uint64_t earlier_nodes;   /* of the iteration before */
    SlideCounts before;       /* the search's, when this iteration began */
} SlideDeepening;

/* The method of the search's saved resume point. False if it has none, or one with a plugin. */
bool slide_ida_saved_method(const SlideSearch *search, SlideIdaMethod *method);

/* Goes to the saved resume point, if there is one, and returns whether it did. One of another
 * method, or one that makes no sense, stops the search. */
bool slide_ida_restore(const SlideIda *ida, SlideScheduler *scheduler, SlideDeepening *deepening);

/* As slide_scheduler_next_goal(), but it saves the resume point at intervals, and when it stops. */
const char *slide_ida_next_goal_saving(SlideIda *ida, SlideScheduler *scheduler,
                                       const SlideDeepening *deepening);
