/* Puts the journal's rows, whatever their schemas, under one header by matching column names. */
#pragma once

#include "experiment/manifest.h"

typedef struct ColumnMap ColumnMap;

/* The columns that can change after a row is made: a sweep's names, and an instance file's answers.
 */
typedef enum { FRESH_SET, FRESH_SOLVER, FRESH_KNOWN_COST, FRESH_COLUMNS } FreshColumn;

/* The header has the columns of this run, and then any others of the schemas that are in use. */
ColumnMap *column_map_new(const Manifest *manifest, const bool *schema_in_use);
void column_map_free(ColumnMap *map);

/* Both end the line. A column that a line's schema lacks stays empty. `fresh` has a field of CSV
 * for each FreshColumn, or NULL to keep the row's. */
void column_map_append_header(GString *text, const ColumnMap *map);
void column_map_append_row(GString *text, ColumnMap *map, const JournalLine *line,
                           const char *const *fresh);

/* The first field of the row that was appended last, which is its board's id. */
Span column_map_last_id(const ColumnMap *map, const JournalLine *line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ColumnMap, column_map_free)
