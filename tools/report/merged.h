/* The rows of several files under one header. Columns are matched by name. */
#pragma once

#include "plots/input.h"

typedef struct MergedRows MergedRows;

MergedRows *merged_rows_new(void);
void merged_rows_free(MergedRows *merged);
void merged_rows_add(MergedRows *merged, const PlotRow *row);

/* Writes results.csv in the folder, if there are any rows. It replaces only a file that an earlier
 * merge wrote, and otherwise takes a numbered name. False after a complaint. */
bool merged_rows_write(const MergedRows *merged, const char *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MergedRows, merged_rows_free)
