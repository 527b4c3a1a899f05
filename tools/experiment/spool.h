/* The instances of all sets, made once and kept in a temporary file, so that memory stays flat. */
#pragma once

#include "experiment/experiment.h"
#include "experiment/parcel.h"

#include <stdio.h>

typedef struct {
    off_t start;
    uint64_t count;
} SpooledSet;

typedef struct {
    FILE *file;
    SpooledSet *sets;
    GByteArray *parcel;
} Spool;

/* Reads or generates every set. NULL after a complaint: if one is empty, repeats an id, or has a
 * first board that a solver does not take. Other bad boards are complained of, and kept. */
Spool *spool_new(const Experiment *experiment);
void spool_free(Spool *spool);

void spool_rewind(Spool *spool, guint set);

/* The next parcel, valid until the next call. The set must have one. */
const Parcel *spool_read(Spool *spool);

/* Of the first `count` instances of a set. */
uint64_t spool_checksum(Spool *spool, guint set, uint64_t count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spool, spool_free)
