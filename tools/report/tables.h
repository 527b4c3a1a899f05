/* Coverage, effort and solution quality, for each solver on each set. */
#pragma once

#include "report/document.h"
#include "report/runs.h"

/* Returns an array of ReportTable, which refers to the names in `runs`. `baseline` is the pattern
 * of
 * --baseline, or NULL. */
GPtrArray *tabulate(const Runs *runs, const char *baseline);

/* Every table begins with these columns, and start_row() fills them. */
#define GROUP_HEADINGS                                            \
    {"set", "Set", CELL_TEXT}, {NULL, "Cost model", CELL_TEXT}, { \
        "solver", "Solver", CELL_TEXT                             \
    }
#define INTERVALS "Brackets hold 95% confidence intervals."

ReportTable *start_row(ReportTable *table, const SolverOnSet *group);
