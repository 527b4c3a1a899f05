/* The instances of all sets, made once and kept in a temporary file, so that memory stays flat. */
#pragma once

#include "boards/instance.h"
#include "experiment/experiment.h"

#include <stdio.h>

/* An instance in one piece, which can pass between processes. */
typedef struct {
    uint64_t position; /* in its set, from 0 */
    uint32_t bytes;    /* of the whole; a multiple of 8 */
    SlideSize size;    /* 0x0 for an invalid board */
    uint32_t length;
    bool goal_in_input, has_length;
    uint32_t cells[]; /* the tiles, the goal, and then the id as a string */
} Parcel;

const char *parcel_id(const Parcel *parcel);

/* Turns parcels into instances, and keeps their puzzle while it stays the same. */
typedef struct {
    SlidePuzzle *puzzle;
    uint64_t serial;
} Unpacker;

/* Valid as long as the parcel, and until the next call. */
Instance unpack(Unpacker *unpacker, const Parcel *parcel);
void unpacker_clear(Unpacker *unpacker);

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
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Unpacker, unpacker_clear)
