/* Coverage, effort and solution quality, for each solver on each set. */
#pragma once

#include "report/runs.h"
#include "report/table.h"

/* An array of Table, which refers to the names in `runs`. */
GArray *tabulate(const Runs *runs);

/* Values of the runs on the instances that all solvers of the set solved. Free the array. */
GArray *common_measures(const Runs *runs, const Contest *contest, Measure measure);
GArray *common_cost_ratios(const Runs *runs, const Contest *contest);
