/* The tuned searches against their plain twins, which a user's heuristic selects. */
#include "support/plain.h"

static double manhattan(const SlidePuzzle *puzzle, SlideCost cost, const uint32_t *tiles,
                        const void *data G_GNUC_UNUSED) {
    const SlideSize size = slide_puzzle_size(puzzle);
    const int cols = (int)size.cols;
    double sum = 0;
    for (int cell = 0; cell < (int)slide_size_cells(size); cell++) {
        int home = 0;
        while (slide_puzzle_goal(puzzle)[home] != tiles[cell])
            home++;
        if (tiles[cell] != 0)
            sum += (ABS(home / cols - cell / cols) + ABS(home % cols - cell % cols)) *
                   slide_step_cost(cost, tiles[cell]);
    }
    return sum;
}

static double patchy(const SlidePuzzle *puzzle, SlideCost cost, const uint32_t *tiles,
                     const void *data) {
    return tiles[0] % 2 ? manhattan(puzzle, cost, tiles, data) : 0;
}

static SlideRegistry *own_registry(void) {
    SlideRegistry *registry = slide_registry_new();
    const SlideInfo infos[] = {
        {.name = "twin", .costs = SLIDE_TILE_COSTS, .traits = SLIDE_CONSISTENT},
        {.name = "patchy", .traits = SLIDE_ADMISSIBLE}};
    assert_true(slide_registry_add_heuristic(registry, &infos[0], manhattan, NULL, NULL, NULL));
    assert_true(slide_registry_add_heuristic(registry, &infos[1], patchy, NULL, NULL, NULL));
    return registry;
}

typedef struct {
    const char *algorithm;
    SlideCost cost;
    double weight;
} Method;

/* NULL if it is refused. */
static SlideResult *solve_by(Method method, const char *heuristic, const SlidePuzzle *puzzle,
                             const Board *board) {
    g_autoptr(SlideRegistry) registry = own_registry();
    g_autoptr(SlideOptions) options = slide_options_new(registry);
    assert_true(slide_options_set_algorithm(options, method.algorithm, NULL));
    assert_true(slide_options_set_heuristic(options, heuristic, NULL));
    assert_true(method.weight == 0 || slide_options_set_weight(options, method.weight, NULL));
    slide_options_set_cost(options, method.cost);
    g_autoptr(SlideSolver) solver = slide_solver_new(puzzle, options, NULL);
    return solver ? solve_board(solver, board, NULL) : NULL;
}

TEST(stacks_and_small_nodes_give_what_the_heap_gives) {
    const Method methods[] = {{"astar", SLIDE_COST_UNIT, 0},  {"astar", SLIDE_COST_UNIT, 1.5},
                              {"astar", SLIDE_COST_HEAVY, 0}, {"bae", SLIDE_COST_UNIT, 0},
                              {"bae", SLIDE_COST_HEAVY, 0},   {"beam", SLIDE_COST_UNIT, 0},
                              {"ida", SLIDE_COST_UNIT, 0}};
    const SlideSize sizes[] = {{3, 3}, {2, 5}, {4, 4}, {4, 5}};
    SlideRandom random = {71};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes) * UNLESS_SANITIZED(4, 1); i++) {
        g_autoptr(SlidePuzzle) puzzle =
            puzzle_with_random_goal(sizes[i % G_N_ELEMENTS(sizes)], &random);
        const Board board = walked_board(puzzle, &random, 28);
        for (size_t k = 0; k < G_N_ELEMENTS(methods); k++) {
            g_autoptr(SlideResult) fast = solve_by(methods[k], "manhattan", puzzle, &board);
            g_autoptr(SlideResult) plain = solve_by(methods[k], "twin", puzzle, &board);
            assert_string_equal(fast->moves, plain->moves);
            assert_int_equal(fast->expanded, plain->expanded);
            assert_int_equal(fast->generated, plain->generated);
            assert_int_equal(fast->expanded_below, plain->expanded_below);
            assert_int_equal(fast->stored, plain->stored);
        }
    }
}

/* With a consistent heuristic, those are exactly the states whose distance plus h is less. */
TEST(astar_counts_the_states_below_the_optimal_cost) {
    const Board board = board_of("0 7 2 1/4 3 6 5");
    g_autoptr(SlidePuzzle) puzzle = slide_puzzle_new(board.size, SLIDE_GOAL_LAST, NULL);
    g_autoptr(SlidePuzzle) reversed = slide_puzzle_new_with_goal(board.size, board.tiles, NULL);
    g_autoptr(SlideResult) result =
        solve_by((Method){.algorithm = "astar"}, "manhattan", puzzle, &board);
    g_autoptr(GHashTable) distances = plain_distances(reversed);
    g_autoptr(GList) states = g_hash_table_get_keys(distances);
    uint64_t below = 0;
    for (const GList *link = states; link; link = link->next) {
        Board other = board;
        for (uint32_t cell = 0; cell < slide_size_cells(board.size); cell++)
            other.tiles[cell] = ((const uint8_t *)link->data)[cell] - 1U;
        below += plain_distance(distances, &other) +
                     manhattan(puzzle, SLIDE_COST_UNIT, other.tiles, NULL) <
                 result->cost;
    }
    assert_true(below > 100);
    assert_int_equal(result->expanded_below, below);
    assert_int_equal(result->reopened, 0);
}

TEST(an_inconsistent_heuristic_makes_astar_reopen_and_bae_refuse) {
    const Board board = board_of("8 6 7/2 5 4/3 0 1");
    g_autoptr(SlidePuzzle) puzzle = slide_puzzle_new(board.size, SLIDE_GOAL_LAST, NULL);
    g_autoptr(SlideResult) result =
        solve_by((Method){.algorithm = "astar"}, "patchy", puzzle, &board);
    assert_true(result->optimal && result->reopened > 0);
    assert_int_equal(result->length, 31);
    assert_null(solve_by((Method){.algorithm = "bae"}, "patchy", puzzle, &board));
}

TEST(a_beam_that_dies_out_widens) {
    g_autoptr(SlidePuzzle) puzzle = slide_puzzle_new((SlideSize){2, 4}, SLIDE_GOAL_LAST, NULL);
    g_autoptr(SlideOptions) options = options_named("beam", NULL, NULL);
    slide_options_set_width(options, 1);
    g_autoptr(SlideSolver) solver = slide_solver_new(puzzle, options, NULL);
    SlideRandom random = {72};
    uint32_t widened = 0;
    for (int round = 0; round < 50; round++) {
        const Board board = walked_board(puzzle, &random, 200);
        g_autoptr(SlideResult) result = solve_board(solver, &board, NULL);
        assert_int_equal(result->status, SLIDE_STATUS_SOLVED);
        assert_true(result->stored <= (uint64_t)result->width * result->length + 1 + result->width);
        widened += result->width > 1;
    }
    assert_true(widened > 0);
}

TEST(names_must_be_new_and_plain) {
    g_autoptr(SlideRegistry) registry = own_registry();
    const char *const names[] = {"Twin", "pdb", "a,b", "=x", "", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        assert_false(slide_registry_add_heuristic(registry, &(SlideInfo){.name = names[i]},
                                                  manhattan, NULL, NULL, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stacks_and_small_nodes_give_what_the_heap_gives),
        cmocka_unit_test(astar_counts_the_states_below_the_optimal_cost),
        cmocka_unit_test(an_inconsistent_heuristic_makes_astar_reopen_and_bae_refuse),
        cmocka_unit_test(a_beam_that_dies_out_widens),
        cmocka_unit_test(names_must_be_new_and_plain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
