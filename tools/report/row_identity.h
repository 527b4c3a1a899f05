/* Finds the set, the group and the board that a row is of, and adds them to the runs if they are
 * new. */
#pragma once

#include "report/runs.h"

/* Its tables go from a checksum of names to what they name. */
typedef struct {
    Runs *runs;
    GHashTable *sets, *groups, *boards;
} RowIdentities;

RowIdentities row_identities_new(Runs *runs);
void row_identities_clear(RowIdentities *identities);

/* `cost_model` is interned, or NULL if the row does not say. Rows of one solver under another cost
 * model than its first make a group of their own. */
SolverOnSet *identify_group(RowIdentities *identities, const char *set, const char *solver,
                            const char *cost_model);

/* A board is known by its tiles and goal as well as its id, so that runs on different boards are
 * never paired. */
uint32_t identify_board(RowIdentities *identities, RunSet *set, const char *id, const char *tiles,
                        const char *goal);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RowIdentities, row_identities_clear)
