/* Gaschnig's heuristic: the moves needed if the blank could swap with any tile. */
#include <slidekit/slidekit.h>

/* By tile, its cell in the goal. */
static void *find_homes(const SlidePuzzle *puzzle, SlideCost cost G_GNUC_UNUSED,
                        void *user_data G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    const uint32_t cells = slide_size_cells(slide_puzzle_size(puzzle));
    uint32_t *home = g_new(uint32_t, cells);
    for (uint32_t cell = 0; cell < cells; cell++)
        home[slide_puzzle_goal(puzzle)[cell]] = cell;
    return home;
}

/* A swap for each misplaced tile, and one more to enter each cycle that lacks the blank. */
static double count_swaps(const SlidePuzzle *puzzle, SlideCost cost G_GNUC_UNUSED,
                          const uint32_t *tiles, const void *data) {
    const uint32_t *home = data;
    bool seen[SLIDE_MAX_SEARCH_CELLS] = {false};
    uint32_t swaps = 0;
    for (uint32_t first = 0; first < slide_size_cells(slide_puzzle_size(puzzle)); first++) {
        uint32_t length = 0;
        bool has_blank = false;
        for (uint32_t cell = first; !seen[cell]; cell = home[tiles[cell]], length++) {
            seen[cell] = true;
            has_blank |= tiles[cell] == 0;
        }
        if (length > 1)
            swaps += has_blank ? length - 1 : length + 1;
    }
    return swaps;
}

bool slide_plugin_register(SlideRegistry *registry, GError **error) {
    const SlideInfo info = {.name = "gaschnig",
                            .summary = "swaps of the blank with any tile",
                            .traits = SLIDE_CONSISTENT};
    return slide_registry_add_heuristic(registry, &info, count_swaps, find_homes, g_free, NULL,
                                        error);
}
