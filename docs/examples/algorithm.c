/* IDA* at unit cost, as a textbook has it, with whichever heuristic the user names. */
#include <slidekit/slidekit.h>

#include <math.h>
#include <string.h>

typedef struct {
    const SlideSearch *search;
    const SlidePuzzle *puzzle;
    uint32_t tiles[SLIDE_MAX_SEARCH_CELLS];
    GString *path;
    double bound, next_bound;
} Walk;

typedef enum { EXHAUSTED, FOUND, STOPPED } Outcome;

static char opposite(char move) {
    return "DURL"[strcspn("UDLR", (const char[]){move, '\0'})];
}

static Outcome descend(Walk *walk, char back) { // NOLINT(misc-no-recursion)
    const SlideSize size = slide_puzzle_size(walk->puzzle);
    const double f = (double)walk->path->len + slide_search_estimate(walk->search, walk->tiles);
    if (f > walk->bound) {
        walk->next_bound = MIN(walk->next_bound, f);
        return EXHAUSTED;
    }
    if (memcmp(walk->tiles, slide_puzzle_goal(walk->puzzle),
               slide_size_cells(size) * sizeof *walk->tiles) == 0)
        return FOUND;
    if (!slide_search_expand(walk->search))
        return STOPPED;

    for (const char *move = slide_search_order(walk->search); *move; move++) {
        if (*move == back || !slide_board_move(size, walk->tiles, *move))
            continue;
        g_string_append_c(walk->path, *move);
        const Outcome outcome =
            slide_search_generate(walk->search) ? descend(walk, opposite(*move)) : STOPPED;
        if (outcome != EXHAUSTED)
            return outcome;
        g_string_truncate(walk->path, walk->path->len - 1);
        slide_board_move(size, walk->tiles, opposite(*move));
    }
    return EXHAUSTED;
}

static char *deepen(const SlideSearch *search, const SlidePuzzle *puzzle, const uint32_t *start,
                    void *user_data G_GNUC_UNUSED) {
    Walk walk = {.search = search,
                 .puzzle = puzzle,
                 .path = g_string_new(NULL),
                 .next_bound = slide_search_estimate(search, start)};
    memcpy(walk.tiles, start, slide_size_cells(slide_puzzle_size(puzzle)) * sizeof *start);
    Outcome outcome = EXHAUSTED;
    while (outcome == EXHAUSTED) {
        walk.bound = walk.next_bound;
        walk.next_bound = INFINITY;
        slide_search_prove(search, walk.bound);
        outcome = descend(&walk, '\0');
    }
    return g_string_free(walk.path, outcome != FOUND);
}

bool slide_plugin_register(SlideRegistry *registry, GError **error) {
    const SlideInfo info = {
        .name = "plain-ida", .summary = "textbook IDA*", .traits = SLIDE_OPTIMAL | SLIDE_INFORMED};
    return slide_registry_add_algorithm(registry, &info, deepen, NULL, error);
}
