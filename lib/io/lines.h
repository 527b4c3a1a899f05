/* Bytes into lines: any line end, a byte-order mark, UTF-16. */
#pragma once

#include <slidekit/reader.h>

/* Room for a row of our own CSV with a board and a goal of SLIDE_MAX_CELLS. */
#define SLIDE_MAX_LINE_BYTES ((size_t)16 << 20)

typedef struct {
    SlideReadFunc read;
    void *user_data;
    int file;             /* one that this opened, or -1 */
    GString *source_text; /* or text that it was given */
    size_t source_offset;

    bool sniffed;
    const char *encoding; /* NULL for bytes that are taken as they come */
    GString *undecoded;
    GString *text;
    size_t start, scanned; /* in `text`: the next line, and how far it has no end */
    bool ended;
    bool after_return;
    uint64_t number; /* of the last line returned */
} SlideLines;

void slide_lines_init(SlideLines *lines, SlideReadFunc read, void *user_data);
void slide_lines_init_text(SlideLines *lines, const char *text, gssize length);
/* Needs slide_lines_clear() even if it fails. */
bool slide_lines_init_file(SlideLines *lines, const char *path, GError **error);
void slide_lines_clear(SlideLines *lines);

/* The next line without its end, valid until the next call. NULL at the end, or with an error. */
const char *slide_lines_next(SlideLines *lines, GError **error);

/* A copy of some of a line as UTF-8, taking it for Windows-1252 if it is not that already. */
char *slide_text_to_utf8(const char *text, size_t length);
