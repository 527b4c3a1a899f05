/* The list of readings, and the contest between them. */
#pragma once

#include "io/parser.h"

typedef struct {
    const char *name; /* several readings may share one */
    const SlideLayoutKind *layout;
    SlideReadFlags flags;
} SlideReading;

typedef struct {
    SlideReading reading;
    bool lacks_size; /* its boards would be good if their size were known */
} SlideChoice;

/* The name as the list spells it, or NULL with an error. */
const char *slide_layout_find(const char *name, GError **error);

/* Finds the reading that explains the most of `lines`. `name` is NULL, or a result of
 * slide_layout_find() to choose among. Fails if it finds no board, or if a reading of another
 * name finds different boards just as well. */
bool slide_choose_reading(const SlideLine *lines, size_t count, const char *name, SlideSize wanted,
                          SlideChoice *choice, GError **error);
