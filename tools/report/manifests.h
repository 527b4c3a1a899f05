/* Finds in the folders' manifests what rows cannot show: absent shards, boards and solvers, and
 * changed settings. */
#pragma once

#include "report/runs.h"

/* Adds to the warnings and notes, on the sets and solvers that --sets and --solvers choose. False
 * after a complaint, if folders disagree on a solver's settings. */
bool check_manifests(Runs *runs, const Settings *settings);
