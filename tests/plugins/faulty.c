/* Heuristics and algorithms that break their promises, or the process, for tools to catch. */
#include <slidekit/slidekit.h>

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static double misplaced_with_blank(const SlidePuzzle *puzzle, SlideCost cost G_GNUC_UNUSED,
                                   const uint32_t *tiles, const void *data G_GNUC_UNUSED) {
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < slide_size_cells(slide_puzzle_size(puzzle)); cell++)
        count += tiles[cell] != slide_puzzle_goal(puzzle)[cell];
    return count;
}

static double now_and_then(const SlidePuzzle *puzzle, SlideCost cost, const uint32_t *tiles,
                           const void *data) {
    return tiles[0] % 2 ? 0 : misplaced_with_blank(puzzle, cost, tiles, data) - 1;
}

static char *solve_optimally(const SlidePuzzle *puzzle, const uint32_t *start) {
    g_autoptr(SlideSolver) solver = slide_solver_new(puzzle, NULL, NULL);
    g_autoptr(SlideResult) result = slide_solve(solver, start, NULL, NULL);
    return g_steal_pointer(&result->moves);
}

static char *dawdle(const SlideSearch *search G_GNUC_UNUSED, const SlidePuzzle *puzzle,
                    const uint32_t *start, void *user_data G_GNUC_UNUSED) {
    g_autofree char *moves = solve_optimally(puzzle, start);
    return g_strconcat(moves, "UD", NULL);
}

static void hoard(void) {
    const size_t bytes = (size_t)100 << 20;
    volatile char *memory = g_malloc(bytes);
    for (size_t i = 0; i < bytes; i += 1024)
        memory[i] = 1;
    for (;;)
        pause();
}

/* What it does depends on the first tile. */
static char *misbehave(const SlideSearch *search G_GNUC_UNUSED, const SlidePuzzle *puzzle,
                       const uint32_t *start, void *user_data G_GNUC_UNUSED) {
    switch (start[0]) {
    case 0:
        hoard();
        break;
    case 2:
        return g_strdup("L");
    case 3:
        return NULL;
    case 6:
        exit(EXIT_SUCCESS);
    case 4:
        raise(SIGKILL);
        break;
    case 5:
        for (;;)
            pause();
    default:
        break;
    }
    return solve_optimally(puzzle, start);
}

bool slide_plugin_register(SlideRegistry *registry, GError **error) {
    const SlideInfo infos[] = {{.name = "too-high", .traits = SLIDE_ADMISSIBLE},
                               {.name = "humble"},
                               {.name = "jumpy", .traits = SLIDE_CONSISTENT},
                               {.name = "dawdler", .traits = SLIDE_OPTIMAL},
                               {.name = "unruly"}};
    return slide_registry_add_heuristic(registry, &infos[0], misplaced_with_blank, NULL, NULL, NULL,
                                        error) &&
           slide_registry_add_heuristic(registry, &infos[1], misplaced_with_blank, NULL, NULL, NULL,
                                        error) &&
           slide_registry_add_heuristic(registry, &infos[2], now_and_then, NULL, NULL, NULL,
                                        error) &&
           slide_registry_add_algorithm(registry, &infos[3], dawdle, NULL, error) &&
           slide_registry_add_algorithm(registry, &infos[4], misbehave, NULL, error);
}
