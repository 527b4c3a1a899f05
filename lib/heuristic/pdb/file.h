/* A pattern database as a file. docs/formats.md gives the format. */
#pragma once

#include "heuristic/pdb/pdb.h"

#define SLIDE_PDB_SUFFIX ".pdb"

/* What a file's header has of its SlidePattern. */
typedef struct {
    SlideCost cost;
    SlideSize size;
    uint32_t cells, region;
} SlidePdbLabel;

/* Free it with g_free(). */
char *slide_pdb_file_name(const SlidePattern *pattern);

/* Fills in the header of a built database, and writes the file atomically. If there is one already,
 * that stays. */
bool slide_pdb_write(const char *path, const SlideBuffer *pdb, const SlidePattern *pattern,
                     GError **error);

/* What the next two return for a file that is absent, or may be good but met an I/O error. */
extern const char slide_pdb_unreadable[];

/* Reads only the file's header. Returns what is wrong with the file, or NULL. */
const char *slide_pdb_inspect(const char *path, SlidePdbLabel *label);
/* Maps the file into `pdb` and verifies its checksum. Returns what is wrong with the file, or NULL.
 * If the budget refuses, it returns NULL and leaves `pdb` empty. */
const char *slide_pdb_map(const char *path, SlideBuffer *pdb, SlideBudget *budget);
