/* results.csv and trace.csv. Both are only views of the journal, and every run writes them anew. */
#pragma once

#include "experiment/row_index.h"

/* Renames any file of those two names that an earlier run in this folder cannot have written, so
 * that it is not overwritten. False after a complaint. */
bool protect_foreign_files(const Manifest *manifest, const char *folder);

/* Replaces each file in one step, and sums up the rows. Raises the exit status if solvers disagree,
 * or if rows are invalid or failed. False if the files could not be written. */
bool write_results(const RowIndex *row_index, const char *folder);
