/* Counting the states at each distance from the goal. */
#pragma once

#include <slidekit/control.h>
#include <slidekit/puzzle.h>

G_BEGIN_DECLS

typedef struct {
    uint32_t depth;
    uint64_t states;
} SlideLayer;

typedef void (*SlideLayerFunc)(const SlideLayer *layer, void *user_data);

/* Reports each layer in turn. SLIDE_STATUS_INVALID if the space is too large. */
SLIDE_API SlideStatus slide_enumerate(const SlidePuzzle *puzzle, const SlideControl *control,
                                      SlideLayerFunc func, void *user_data, GError **error);

G_END_DECLS
