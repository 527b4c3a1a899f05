/* The file to which rows are appended as they finish. It alone says what is done. */
#pragma once

#include "cli/output.h"
#include "experiment/entry.h"

#define JOURNAL_NAME "journal"

typedef struct {
    Output *output;
    gint64 synced_at;
} Journal;

typedef void (*EntryFunc)(const Entry *entry, off_t offset, size_t bytes, void *data);

/* Passes on each whole entry. A file that does not exist is empty. False after a complaint. */
bool journal_scan(const char *path, EntryFunc func, void *data);

/* Opens it for appending, after any torn line. False after a complaint. */
bool journal_open(Journal *journal, const char *path);

/* Writes out what was appended to the output, and now and then syncs it. Both are false once a
 * write has failed. */
bool journal_flush(Journal *journal);
bool journal_close(Journal *journal);
