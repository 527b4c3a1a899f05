#include "support/support.h"

static void solve_random_boards(SlideSize size, int count, SlideRandom *random) {
    const uint32_t cells = slide_size_cells(size);
    g_autofree uint32_t *tiles = g_new(uint32_t, cells);
    g_autoptr(SlidePuzzle) usual = slide_puzzle_new(size, SLIDE_GOAL_LAST, NULL);
    for (int round = 0; round < count; round++) {
        slide_generate_uniform(usual, random, tiles);
        g_autoptr(SlidePuzzle) puzzle = slide_puzzle_new_with_goal(size, tiles, NULL);
        g_autoptr(SlideSolver) solver = solver_named(puzzle, "constructive", NULL);
        slide_generate_uniform(puzzle, random, tiles);
        g_autoptr(SlideResult) result = slide_solve(solver, tiles, NULL, NULL);
        assert_int_equal(result->status, SLIDE_STATUS_SOLVED);
        assert_int_equal(result->optimal, result->lower_bound == result->cost);
        assert_between(result->length, (uint32_t)result->lower_bound,
                       3 * cells * (size.rows + size.cols));
        assert_true(!strstr(result->moves, "UD") && !strstr(result->moves, "DU") &&
                    !strstr(result->moves, "LR") && !strstr(result->moves, "RL"));
        SlideReplay replay;
        assert_true(slide_replay(size, tiles, result->moves, SLIDE_NOTATION_BLANK, &replay, NULL));
        assert_memory_equal(tiles, slide_puzzle_goal(puzzle), cells * sizeof *tiles);
    }
}

TEST(solves_every_shape_for_any_goal) {
    SlideRandom random = {81};
    for (uint32_t rows = 1; rows <= 8; rows++)
        for (uint32_t cols = 1 + (rows == 1); cols <= 8; cols++)
            solve_random_boards((SlideSize){rows, cols}, UNLESS_SANITIZED(100, 5), &random);
}

TEST(solves_boards_too_large_to_search) {
    const SlideSize sizes[] = {
        {17, 17}, {2, 200}, {150, 3}, {1, 5000}, {100, UNLESS_SANITIZED(100, 10)}};
    SlideRandom random = {82};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        solve_random_boards(sizes[i], 1, &random);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solves_every_shape_for_any_goal),
        cmocka_unit_test(solves_boards_too_large_to_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
