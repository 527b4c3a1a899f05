/* One round of the scheduler: steps 1 to 3 of scheduler.h, with units of one size. */
#pragma once

#include "search/algorithms/ida/scheduler.h"

/* One process's share of a stripe, which is the next so many subtrees: every `ranks`-th of them.
 * Rank 0 also counts the top of the tree. */
typedef struct {
    uint32_t rank, ranks; /* with 0 ranks, the round takes all of the tree */
    uint64_t subtrees;
} SlideStripe;

typedef struct {
    SlideUnitSearch *search;
    SlideFixedCost split_threshold; /* of the top of the tree */
    uint64_t unit_nodes;            /* to aim for */
    uint64_t first_subtrees;        /* in a unit, until their size is known */
    uint32_t threads;
    SlideStripe stripe;
} SlideGranularity;

/* A split threshold below every key. Each node that the splitter has yet to generate beside its
 * present path is then the root of a subtree. At the start, one subtree is the whole tree. */
#define SLIDE_SPLIT_EVERYWHERE INT64_MIN

/* Goes on from where the splitter is. Returns how the first unit ended that was not exhausted, or
 * else SLIDE_UNIT_EXHAUSTED. At a goal it sets `scheduler->goal`. After SLIDE_UNIT_UNFINISHED, the
 * splitter is at the first node that is not yet counted. */
SlideUnitEnd slide_run_round(SlideScheduler *scheduler, SlideGranularity granularity);

/* Frees the memory of each thread, which the next round allocates anew. */
void slide_release_thread_memory(SlideScheduler *scheduler);
