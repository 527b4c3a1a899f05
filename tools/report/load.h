/* Rows of CSV into Runs, one for one. */
#pragma once

#include "report/runs.h"

/* Appends to the runs, and to their sets, instances and contests. False after a complaint. */
bool load_rows(Runs *runs, char **paths);
