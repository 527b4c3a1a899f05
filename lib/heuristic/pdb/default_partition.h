/* Chooses a partition when the user names none, and estimates the memory that it needs. */
#pragma once

#include "heuristic/pdb/partition.h"

typedef struct {
    const char *partition; /* interned */
    uint64_t bytes;        /* of all its pattern databases */
    uint64_t unbuilt_bytes;
    uint64_t peak_bytes; /* of everything, while the missing databases are built */
} SlidePartitionChoice;

/* The strongest usual partition whose databases take at most `most_bytes`, and no more than the cap
 * for defaults, and can be loaded or built within `memory`. If none fits, it is the weakest. */
SlidePartitionChoice slide_choose_partition(const SlidePuzzle *puzzle, const SlideCostTable *costs,
                                            uint64_t most_bytes, uint64_t memory);
