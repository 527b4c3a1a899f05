#include <slidekit/enumerate.h>

#include "space/distances.h"

SlideStatus slide_enumerate(const SlidePuzzle *puzzle, const SlideControl *control,
                            SlideLayerFunc func, void *user_data, GError **error) {
    if (!slide_puzzle_fits(puzzle, "enumerate", SLIDE_MAX_TABLE_CELLS, error))
        return SLIDE_STATUS_INVALID;
    g_autoptr(SlideControl) fallback = NULL;
    SlideWatch watch;
    slide_watch_start(&watch, slide_control_or_default(control, &fallback));
    SlideBudget budget = {.limit = watch.control->memory_limit};
    g_autoptr(SlideDistances) table = slide_distances_new(puzzle, &budget, &watch);
    for (uint32_t depth = 0; table && depth < table->layers; depth++) {
        const SlideLayer layer = {depth, table->layer_start[depth + 1] - table->layer_start[depth]};
        func(&layer, user_data);
    }
    return watch.status;
}
