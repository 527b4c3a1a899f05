/* The files that a budget's buffers are mapped from. Another process can write to such a file, and
 * the buffer then changes too, after its checksum was verified. */
#pragma once

#include "base/budget.h"

#include <slidekit/base.h>

/* Notes a buffer that was mapped from the open `file`, which begins with a checksum of its rest.
 * False if the system refuses. */
bool slide_watch_mapping(const SlideBuffer *buffer, int file, const char *path);

/* Does nothing for a buffer that is not watched. */
void slide_forget_mapping(const SlideBuffer *buffer);

/* False, with an error that names the file, if the content of a mapped file has changed. */
bool slide_check_mappings(SlideBudget *budget, GError **error);
