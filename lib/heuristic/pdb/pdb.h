/* One pattern database. At unit cost an entry is a single bit, bit 1 of the distance; look_up.h
 * explains why that is enough. For other costs, see multi_tile.h and weighted.h. */
#pragma once

#include "base/monitor.h"
#include "board/cost_table.h"
#include "heuristic/pdb/index.h"

#include <string.h>

/* What identifies a pattern database. It names cells and not tiles, so goals can share a
 * database. */
typedef struct {
    SlideCost cost; /* a kind; see SLIDE_COST_KIND() */
    SlideSize size;
    uint32_t cells;  /* the mask of the cells that the pattern's tiles have in the goal */
    uint32_t region; /* the mask of the goal blank's region; for multi-tile cost, of its cell */
    /* Under tile costs, what a move of each tile costs, in the order of their cells; else zeros. */
    SlideFixedCost move_cost[SLIDE_MAX_PATTERN_TILES];
} SlidePattern;

static inline bool slide_pattern_equal(const SlidePattern *a, const SlidePattern *b) {
    return a->cost == b->cost && slide_size_equal(a->size, b->size) && a->cells == b->cells &&
           a->region == b->region && memcmp(a->move_cost, b->move_cost, sizeof a->move_cost) == 0;
}

static inline uint32_t slide_pattern_tiles(const SlidePattern *pattern) {
    return (uint32_t)__builtin_popcount(pattern->cells);
}

/* A database's buffer has the same content as its file: a header of this size, then the entries. */
#define SLIDE_PDB_HEADER_BYTES 64

static inline uint64_t *slide_pdb_entries(const SlideBuffer *pdb) {
    return (uint64_t *)pdb->data + SLIDE_PDB_HEADER_BYTES / sizeof(uint64_t);
}

static inline size_t slide_pdb_bytes(const SlidePdbIndex *index) {
    return SLIDE_PDB_HEADER_BYTES + sizeof(uint64_t) * index->blocks * index->block_words;
}

static inline uint64_t slide_pdb_entry_count(const SlidePdbIndex *index) {
    return (uint64_t)64 * index->blocks * index->block_words;
}

/* Building a database takes about this many times its size. */
static inline uint32_t slide_pdb_building_factor(SlideCost cost) {
    return cost == SLIDE_COST_MULTI ? 1 : cost == SLIDE_COST_UNIT ? 2 : 3;
}

/* Builds a unit-cost database and leaves its header empty. Returns false if the monitor has
 * stopped; a refusal by the budget stops it. */
bool slide_pdb_build(SlideBuffer *pdb, const SlidePattern *pattern, const SlidePdbIndex *index,
                     SlideBudget *budget, SlideMonitor *monitor);

/* Loads the database from the cache, or else builds it and, if `store` is set, tries to store it
 * there. `index` is NULL for multi-tile cost. Returns false if the monitor has stopped. */
bool slide_pdb_obtain(SlideBuffer *pdb, const SlidePattern *pattern, const SlidePdbIndex *index,
                      bool store, SlideBudget *budget, SlideMonitor *monitor);

/* Whether the cache has a file for `pattern`. The file's content is not checked. */
bool slide_pdb_is_cached(const SlidePattern *pattern);
