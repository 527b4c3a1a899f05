/* Averages the repetitions of each board. */
#pragma once

#include "report/runs.h"

/* Merges the group's rows, which are sorted by board and repetition, in place to one Run a board.
 * Warns of rows that are missing or doubled. */
void merge_repetitions(Runs *runs, SolverOnSet *group, Run *rows);
