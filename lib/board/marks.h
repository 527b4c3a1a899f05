/* A flag for each cell or tile, kept off the heap for the sizes that come in millions. */
#pragma once

#include <slidekit/puzzle.h>

#include <string.h>

typedef struct {
    bool *at;
    bool local[SLIDE_MAX_SEARCH_CELLS];
} SlideMarks;

static inline void slide_marks_init(SlideMarks *marks, uint32_t count) {
    marks->at = count <= sizeof marks->local ? memset(marks->local, 0, count) : g_malloc0(count);
}

static inline void slide_marks_clear(SlideMarks *marks) {
    if (marks->at != marks->local)
        g_free(marks->at);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlideMarks, slide_marks_clear)
