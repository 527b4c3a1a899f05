#pragma once

#include "io/parser.h"

/* Makes `parser->draft` an empty one, after those that are done. */
void slide_draft_start(SlideParser *parser);
void slide_draft_free(void *data);
