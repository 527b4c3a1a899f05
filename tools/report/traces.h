/* Reads one file of traces into the runs' improvements. */
#pragma once

#include "plots/input.h"
#include "report/row_identity.h"

typedef struct TraceLoader TraceLoader;

/* If the file `stands_alone`, without results, the last point of each search is taken for its row.
 */
TraceLoader *trace_loader_new(RowIdentities *identities, Measure measure, bool stands_alone);
void trace_loader_free(TraceLoader *loader);

/* Notes a row of the results that the file belongs to. */
void trace_loader_expect(TraceLoader *loader, const PlotRow *row, const Run *run);

/* False after a complaint. */
bool trace_loader_read(TraceLoader *loader, char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TraceLoader, trace_loader_free)
