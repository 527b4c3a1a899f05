/* The partitions that can be put together from a store's databases, for one goal. */
#pragma once

#include "heuristic/pdb/partition.h"
#include "heuristic/pdb/pattern_state.h"

#define SLIDE_MAX_CANDIDATES 64
#define SLIDE_MAX_CANDIDATE_PATTERNS 128

typedef struct {
    uint32_t cells; /* its tiles' goal cells on the board */
    SlideLookup lookup;
    uint64_t partitions; /* bit p: it is part of candidate p */

    /* At the start. */
    SlidePatternState state;
    uint32_t distance;
} SlideCandidatePattern;

typedef struct {
    const SlidePuzzle *puzzle;
    const uint32_t *start;
    uint32_t count, pattern_count;
    SlidePartition partition[SLIDE_MAX_CANDIDATES];
    SlideCandidatePattern pattern[SLIDE_MAX_CANDIDATE_PATTERNS];
} SlideCandidates;

/* Lists the partitions that need only the store's first `databases`. There may be none. If there
 * are too many, it keeps those with the greatest sums at `start`. Free them with g_free(). */
SlideCandidates *slide_candidates_new(const SlidePuzzle *puzzle, const uint32_t *start,
                                      const SlidePdbStore *store, uint32_t databases);
