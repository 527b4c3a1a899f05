/* Mistakes that other solvers have shipped, each with a board that shows it. */
#include "support/support.h"

static void assert_cost(const char *text, SlideGoal goal, SlideCost model, double cost) {
    const Board board = board_of(text);
    g_autoptr(SlidePuzzle) puzzle = slide_puzzle_new(board.size, goal, NULL);
    const SlideInfo *info = NULL;
    for (size_t i = 0; (info = slide_registry_algorithm(NULL, i)); i++) {
        g_autoptr(SlideOptions) options = options_named(info->name, NULL, NULL);
        slide_options_set_cost(options, model);
        g_autoptr(SlideSolver) solver = slide_solver_new(puzzle, options, NULL);
        assert_int_equal(solver != NULL, info->costs & SLIDE_COSTS(model) &&
                                             slide_size_cells(board.size) <= info->max_cells);
        if (!solver)
            continue;
        g_autoptr(SlideResult) result = solve_board(solver, &board, NULL);
        assert_int_equal(result->status, cost < 0 ? SLIDE_STATUS_UNSOLVABLE : SLIDE_STATUS_SOLVED);
        if (cost < 0)
            assert_int_equal(result->generated, 0);
        else if (info->traits & SLIDE_OPTIMAL)
            assert_close(result->cost, cost);
    }
}

static void assert_every_solver_gives(const char *text, SlideGoal goal, int length) {
    assert_cost(text, goal, SLIDE_COST_UNIT, length);
}

TEST(parity_on_even_widths) {
    assert_every_solver_gives("1 2/3 0/5 4", SLIDE_GOAL_LAST, 1);
}

TEST(parity_on_boards_that_are_not_square) {
    assert_every_solver_gives("1 2 3/0 5 4", SLIDE_GOAL_LAST, -1);
}

TEST(parity_depends_on_the_goal) {
    assert_every_solver_gives("1 2 3/7 8 4/0 6 5", SLIDE_GOAL_SNAIL, 2);
    assert_every_solver_gives("1 2 3/7 8 4/0 6 5", SLIDE_GOAL_LAST, -1);
    assert_every_solver_gives("1 2 3/7 8 4/0 6 5", SLIDE_GOAL_FIRST, -1);
}

TEST(parity_does_not_apply_to_a_single_row) {
    assert_every_solver_gives("2 3 1 0", SLIDE_GOAL_LAST, -1);
}

TEST(an_unsolvable_board_is_not_searched) {
    assert_every_solver_gives("2 1 3 4/5 6 7 8/9 10 11 12/13 14 15 0", SLIDE_GOAL_LAST, -1);
}

TEST(the_blank_is_not_counted) {
    assert_every_solver_gives("2 6 0/1 8 3/4 7 5", SLIDE_GOAL_LAST, 12);
}

TEST(first_contact_is_not_taken_for_the_best) {
    assert_every_solver_gives("1 2 3/6 8 0/4 7 5", SLIDE_GOAL_LAST, 9);
}

TEST(first_contact_under_multi_tile_cost) {
    assert_cost("4 3 0/5 2 1", SLIDE_GOAL_LAST, SLIDE_COST_MULTI, 9);
}

TEST(multi_tile_cost_is_not_that_of_the_shortest_solution) {
    assert_cost("1 3 5/8 0 2/4 7 6", SLIDE_GOAL_LAST, SLIDE_COST_MULTI, 9);
}

TEST(cheap_moves_are_not_overestimated) {
    assert_cost("1 2 3/4 5 6/7 0 8", SLIDE_GOAL_LAST, SLIDE_COST_INVERSE, 0.125);
}

TEST(the_goal_itself) {
    assert_every_solver_gives("1 2 3/4 5 0", SLIDE_GOAL_LAST, 0);
}

static SlideResult *solve_with(const char *algorithm, const char *text,
                               const SlideControl *control) {
    const Board board = board_of(text);
    g_autoptr(SlidePuzzle) puzzle = slide_puzzle_new(board.size, SLIDE_GOAL_LAST, NULL);
    g_autoptr(SlideSolver) solver = solver_named(puzzle, algorithm, NULL);
    return solve_board(solver, &board, control);
}

TEST(counters_follow_the_convention) {
    g_autoptr(SlideResult) result = solve_with("ida", "5 8 1/7 0 3/2 6 4", NULL);
    assert_int_equal(result->length, 20);
    assert_int_equal(result->expanded, 201);
    assert_int_equal(result->generated, 332);
}

TEST(moves_are_not_transposed) {
    for (size_t i = 0; slide_registry_algorithm(NULL, i); i++) {
        g_autoptr(SlideResult) result =
            solve_with(slide_registry_algorithm(NULL, i)->name, "0 2/1 4/3 5", NULL);
        /* Depth-first search wanders, as it tries R before D. */
        assert_string_equal(result->moves,
                            g_str_equal(result->algorithm, "dfs") ? "RDLURDLURDLDR" : "DDR");
    }
}

TEST(running_out_of_memory_is_an_answer) {
    g_autoptr(SlideControl) control = slide_control_new();
    slide_control_set_memory_limit(control, 8 << 20);
    g_autoptr(SlideResult) result =
        solve_with("bfs", "15 14 13 12/11 10 9 8/7 6 5 4/3 1 2 0", control);
    assert_int_equal(result->status, SLIDE_STATUS_MEMORY_LIMIT);
    assert_between(result->peak_bytes, 4 << 20, 8 << 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parity_on_even_widths),
        cmocka_unit_test(parity_on_boards_that_are_not_square),
        cmocka_unit_test(parity_depends_on_the_goal),
        cmocka_unit_test(parity_does_not_apply_to_a_single_row),
        cmocka_unit_test(an_unsolvable_board_is_not_searched),
        cmocka_unit_test(the_blank_is_not_counted),
        cmocka_unit_test(first_contact_is_not_taken_for_the_best),
        cmocka_unit_test(first_contact_under_multi_tile_cost),
        cmocka_unit_test(multi_tile_cost_is_not_that_of_the_shortest_solution),
        cmocka_unit_test(cheap_moves_are_not_overestimated),
        cmocka_unit_test(the_goal_itself),
        cmocka_unit_test(counters_follow_the_convention),
        cmocka_unit_test(moves_are_not_transposed),
        cmocka_unit_test(running_out_of_memory_is_an_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
