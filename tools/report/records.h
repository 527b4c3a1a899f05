/* What the folders' records show, and rows cannot: absent shards and boards, and changed settings.
 */
#pragma once

#include "report/runs.h"

/* Adds to the flaws. False after a complaint, if folders mean different things by a solver's name.
 */
bool consult_records(Runs *runs, char **paths);
