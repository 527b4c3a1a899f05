/* Reads each row of CSV into one Run, and the points of traces. */
#pragma once

#include "report/runs.h"

/* Appends to the runs, and to their sets and groups. False after a complaint. */
bool load_rows(Runs *runs, RunsWanted wanted);
