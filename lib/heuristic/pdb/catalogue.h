/* A catalogue is a set of unit-cost pattern databases from which many partitions can be put
 * together, for every cell of the goal's blank (after Clausecker and Reinefeld). Which of them are
 * strongest differs from board to board. */
#pragma once

#include "heuristic/pdb/partition.h"
#include "heuristic/pdb/pattern_state.h"

#define SLIDE_MAX_CANDIDATES 64
#define SLIDE_MAX_CANDIDATE_PATTERNS 96

/* The patterns of the catalogue that goes with a usual partition, such as "6-6-6-6", as an array of
 * SlidePattern. */
GArray *slide_catalogue_new(SlideSize size, const char *usual_partition);

/* Adds its databases to the store. False if the monitor has stopped. */
bool slide_catalogue_obtain(const GArray *catalogue, SlidePdbStore *store, SlideBudget *budget,
                            SlideMonitor *monitor);

typedef struct {
    uint32_t cells; /* its tiles' goal cells on the board */
    SlideLookup lookup;
    uint64_t partitions; /* bit p: it is part of candidate p */
} SlideCandidatePattern;

/* The partitions that a search could use. */
typedef struct {
    const SlidePuzzle *puzzle;
    uint32_t count, pattern_count;
    SlidePartition partition[SLIDE_MAX_CANDIDATES];
    SlideCandidatePattern pattern[SLIDE_MAX_CANDIDATE_PATTERNS];
} SlideCandidates;

/* Lists the partitions of the puzzle's tiles that need only the store's first `databases`, as far
 * as there is room. There may be none. */
void slide_list_candidates(SlideCandidates *candidates, const SlidePuzzle *puzzle,
                           const SlidePdbStore *store, uint32_t databases);
