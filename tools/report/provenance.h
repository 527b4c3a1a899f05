/* How a report was made: the inputs, versions, machines, seeds and limits. */
#pragma once

#include "report/document.h"
#include "report/runs.h"

/* Returns an array of ReportTable, whose texts are kept in `runs`. */
GPtrArray *tabulate_provenance(const Runs *runs);
