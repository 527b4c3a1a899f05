/* Pattern databases in memory, for one size of board. Each is held once, however many patterns and
 * heuristics use it. */
#pragma once

#include "heuristic/pdb/pdb.h"

typedef struct {
    SlidePattern pattern;
    const SlidePdbIndex *index; /* NULL for multi-tile cost */
    SlideBuffer memory;
} SlidePdb;

typedef struct SlidePdbStore SlidePdbStore;

SlidePdbStore *slide_pdb_store_new(void);
SlidePdbStore *slide_pdb_store_ref(SlidePdbStore *store);
void slide_pdb_store_unref(SlidePdbStore *store);

uint32_t slide_pdb_store_count(const SlidePdbStore *store);
const SlidePdb *slide_pdb_store_at(const SlidePdbStore *store, uint32_t number);

/* NULL if the store does not hold it. */
const SlidePdb *slide_pdb_store_find(const SlidePdbStore *store, const SlidePattern *pattern);

/* The size of a unit-cost database. It is quick if the store has another with as many tiles. */
uint64_t slide_pdb_store_entry_bytes(const SlidePdbStore *store, const SlidePattern *pattern);

/* Loads or builds the database if the store does not hold it. With `to_cache`, one that is built is
 * also kept on disk. NULL if the monitor has stopped. */
const SlidePdb *slide_pdb_store_get(SlidePdbStore *store, const SlidePattern *pattern,
                                    bool to_cache, SlideBudget *budget, SlideMonitor *monitor);
