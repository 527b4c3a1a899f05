/* Collects the rows of a group that have the same fault, for one warning. */
#pragma once

#include "report/runs.h"

enum { MOST_BOARDS_NAMED = 8 };

typedef struct {
    uint64_t rows, boards;
    const char *ids[MOST_BOARDS_NAMED];
} RowFaults;

void note_faulty_rows(RowFaults *faults, const char *id, uint64_t rows);

/* Adds "solver S on set T has 2 `kind` rows: boards 4, 9", if there are any. */
void warn_of_rows(Runs *runs, const SolverOnSet *group, const RowFaults *faults, const char *kind);
