/* The interface between heuristics and searches.
 *
 * A heuristic keeps a memo of a few words in each node, so that a move costs an update instead of
 * a fresh evaluation. The first word is the summary, with h in its low 16 bits. */
#pragma once

#include "base/budget.h"
#include "base/watch.h"
#include "board/puzzle.h"

#include <slidekit/heuristic.h>

#define SLIDE_MAX_CHILDREN 200
#define SLIDE_MAX_PATCHES 6
#define SLIDE_MAX_MEMO_WORDS (1 + SLIDE_MAX_PATCHES * 24)

static inline uint32_t slide_summary_h(uint64_t summary) {
    return summary & UINT16_MAX;
}

typedef struct {
    const uint64_t *memo; /* the parent's; its tiles follow, a byte each */
    uint16_t ceiling;     /* a child with a greater h is of no interest */
    uint8_t tile, from, to;
    uint8_t parent, step; /* for the search's own use */
} SlideChild;

/* Moves to evaluate. They come in batches so that waits for memory overlap. */
typedef struct {
    uint32_t count;
    SlideChild child[SLIDE_MAX_CHILDREN];

    /* Those within their ceilings, in order. For the others, h is only known to be too great. */
    uint32_t live_count;
    uint8_t live[SLIDE_MAX_CHILDREN];
    uint64_t summary[SLIDE_MAX_CHILDREN];
    /* The other words in which a live child's memo differs from its parent's. */
    uint64_t patch_words[SLIDE_MAX_CHILDREN]; /* their numbers, a byte each */
    uint64_t patch[SLIDE_MAX_PATCHES][SLIDE_MAX_CHILDREN];
} SlideChildren;

/* A registry hands out pointers to `info`. Only `start` and `evaluate` are needed. */
typedef struct {
    SlideHeuristicInfo info;
    bool alternating; /* every move changes it by exactly 1 */
    uint32_t (*tile_cost)(const SlidePuzzle *puzzle, uint32_t tile, uint32_t cell);
    /* Checks the puzzle and sets `data`, quickly. */
    bool (*init)(SlideHeuristic *heuristic, const char *partition, GError **error);
    /* Makes the tables, or stops the watch. */
    void (*prepare)(SlideHeuristic *heuristic, SlideBudget *budget, SlideWatch *watch);
    void (*free_data)(void *data);
    void (*start)(const SlideHeuristic *heuristic, const uint8_t *tiles, uint64_t *memo);
    void (*evaluate)(const SlideHeuristic *heuristic, SlideChildren *children);
} SlideHeuristicKind;

struct SlideHeuristic {
    const SlideHeuristicKind *kind;
    const SlidePuzzle *puzzle;
    uint32_t cells;
    uint8_t *costs; /* from `tile_cost`, by tile * cells + cell; 0 for the blank */
    void *data;
    bool prepared;
    uint32_t memo_words, patches;
    const char *partition; /* as a user would write it, and interned; or NULL */
    SlideBudget own_budget;
};

extern const SlideHeuristicKind slide_linear_conflict, slide_manhattan, slide_misplaced, slide_pdb,
    slide_walking_distance;

/* Whether it can have that partition, which may be NULL. */
bool slide_heuristic_takes(const SlideHeuristicInfo *info, const char *partition, GError **error);

/* Counts as setup time. False if the watch stopped it. */
bool slide_heuristic_prepare_within(SlideHeuristic *heuristic, SlideBudget *budget,
                                    SlideWatch *watch);

static inline uint32_t slide_tile_cost(const SlideHeuristic *heuristic, uint32_t tile,
                                       uint32_t cell) {
    return heuristic->costs[tile * heuristic->cells + cell];
}

/* For heuristics that are, or build on, a sum over the tiles. */
uint32_t slide_steps_from_home(const SlidePuzzle *puzzle, uint32_t tile, uint32_t cell);
void slide_sum_start(const SlideHeuristic *heuristic, const uint8_t *tiles, uint64_t *memo);

static inline uint64_t slide_sum_after(const SlideHeuristic *heuristic, const SlideChild *child) {
    return child->memo[0] + slide_tile_cost(heuristic, child->tile, child->to) -
           slide_tile_cost(heuristic, child->tile, child->from);
}

/* `evaluate` for a heuristic whose memo is its summary. */
static inline void slide_evaluate_each(const SlideHeuristic *heuristic, SlideChildren *children,
                                       uint64_t (*after)(const SlideHeuristic *,
                                                         const SlideChild *)) {
    for (uint32_t i = 0; i < children->count; i++)
        children->summary[i] = after(heuristic, &children->child[i]);
    uint32_t live = 0;
    for (uint32_t i = 0; i < children->count; i++) {
        children->live[live] = (uint8_t)i;
        live += slide_summary_h(children->summary[i]) <= children->child[i].ceiling;
    }
    children->live_count = live;
}
