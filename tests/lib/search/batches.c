/* A heuristic that gets many boards at once gives the search that it would give one node at a time.
 */
#include "support/support.h"

typedef struct {
    const SlidePuzzle *puzzle;
    size_t largest; /* batch */
} Calls;

static uint64_t weighted_place(uint32_t tile, uint32_t cell) {
    return (uint64_t)tile * (cell + 1);
}

/* Manhattan distance, plus a fraction from a sum that the hstate keeps. */
static bool estimate(void *state, const SlideBatch *batch, GError **error G_GNUC_UNUSED) {
    Calls *calls = state;
    calls->largest = MAX(calls->largest, batch->count);
    g_autoptr(SlideHeuristic) manhattan = heuristic_named(calls->puzzle, "manhattan", NULL);
    for (size_t i = 0; i < batch->count; i++) {
        const uint32_t *tiles = &batch->tiles[i * batch->cells];
        uint64_t sum = 0;
        for (uint32_t cell = 0; cell < batch->cells; cell++)
            sum += weighted_place(tiles[cell], cell);
        if (batch->moves) {
            const SlideTileMove move = batch->moves[i];
            assert_int_equal(batch->hstates[i] - weighted_place(move.tile, move.from) +
                                 weighted_place(move.tile, move.to),
                             sum);
        }
        batch->hstates[i] = sum;
        batch->values[i] = slide_heuristic_value(manhattan, tiles) + (double)(sum % 64) / 64;
    }
    return true;
}

static SlideResult *solve_with(const Board *board, Calls *calls, uint32_t traits,
                               const char *algorithm, SlideCost cost, const char *parameter,
                               const char *value) {
    g_autoptr(SlideRegistry) registry = slide_registry_new();
    const SlideHeuristicDeclaration declaration = {
        .size = sizeof declaration,
        .info = {.name = "own", .costs = SLIDE_ALL_COSTS, .traits = traits},
        .user_data = calls,
        .estimate = estimate,
        .hstate_words = 1};
    assert_true(slide_registry_declare_heuristic(registry, &declaration, NULL));
    g_autoptr(SlideOptions) options = options_in(registry, algorithm, "own", cost);
    slide_options_set_parameter(options, parameter, value);
    g_autoptr(SlideSolver) solver = slide_solver_new(calls->puzzle, options, NULL);
    calls->largest = 0;
    return solve_board(solver, board, NULL);
}

TEST(layers_change_nothing_but_the_calls) {
    SlideRandom random = {19};
    const SlideSize sizes[] = {{3, 3}, {3, 6}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(SlidePuzzle) puzzle = puzzle_with_random_goal(sizes[i], &random);
        Calls calls = {puzzle, 0};
        for (SlideCost cost = SLIDE_COST_UNIT; cost <= SLIDE_COST_MULTI; cost++) {
            const Board board = walked_board(puzzle, &random, 16);
            g_autoptr(SlideResult) plain =
                solve_with(&board, &calls, 0, "beam", cost, "width", "30");
            assert_between(calls.largest, 1, 4);
            g_autoptr(SlideResult) batched =
                solve_with(&board, &calls, SLIDE_BATCHED, "beam", cost, "width", "30");
            assert_true(calls.largest >= 30);
            assert_string_equal(batched->moves, plain->moves);
            assert_int_equal(batched->expanded, plain->expanded);
            assert_int_equal(batched->generated, plain->generated);
            g_autoptr(SlideResult) astar =
                solve_with(&board, &calls, 0, "astar", cost, "batch", "10");
            assert_int_equal(astar->status, SLIDE_STATUS_SOLVED);
            assert_between(calls.largest, 10, 70);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(layers_change_nothing_but_the_calls)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
