/* Paired comparisons: each solver against a baseline, board by board. */
#pragma once

#include "report/document.h"
#include "report/runs.h"

/* A comparison's baseline is its first solver that the pattern matches. If that is NULL or matches
 * none, it is the one that solved most boards. */
void tabulate_pairs(GPtrArray *tables, const Runs *runs, const char *pattern);

/* False after a complaint, if the pattern matches no solver at all. */
bool check_baseline(const Runs *runs, const char *pattern);
