/* A finished row as one line, the same from a worker and in the journal:
 * CHECKSUM SET SOLVER REPETITION POSITION STATUS COST ROW. */
#pragma once

#include <slidekit/slidekit.h>

typedef struct {
    uint32_t set, solver; /* their numbers in the record */
    uint32_t repetition;  /* from 0 */
    uint64_t position;
    SlideStatus status;
    double cost;     /* if it is proved optimal; else -1 */
    const char *row; /* CSV, without its end */
    size_t row_bytes;
} Entry;

void entry_append(GString *text, const Entry *entry);

/* `line` ends in its newline. False if it is torn or damaged. The row points into it. */
bool entry_parse(const char *line, size_t bytes, Entry *entry);

/* Appends the row and its end. */
void entry_append_row(GString *text, const Entry *entry);
