/* Cost models: their formulas, and lists of tile costs. */
#include "support/support.h"

#include <math.h>

static SlideCost parsed(const char *text) {
    SlideCost cost = SLIDE_COST_LISTED;
    assert_true(slide_cost_parse(text, &cost, NULL));
    return cost;
}

TEST(named_models_follow_their_formulas) {
    assert_close(slide_step_cost(parsed("squared"), 7), 49);
    assert_close(slide_step_cost(parsed("Fraction"), 3), 1.25);
    assert_close(slide_step_cost(slide_cost_for_size(parsed("reverse"), (SlideSize){4, 4}), 1), 15);
    assert_true(isnan(slide_step_cost(SLIDE_COST_REVERSE, 1)));
    const Board board = board_of("1 2 3/0 4 5");
    assert_close(slide_moves_cost(board.size, board.tiles, "RR", SLIDE_COST_REVERSE), 2 + 1);
    for (SlideCost cost = SLIDE_COST_UNIT; slide_cost_name(cost); cost++)
        assert_int_equal(parsed(slide_cost_name(cost)), cost);
}

TEST(a_list_has_one_value_however_it_is_written) {
    const SlideCost cost = parsed("3 1 0.25 1000000 0.000001");
    assert_string_equal(slide_cost_name(cost), "3 1 0.25 1000000 0.000001");
    assert_int_equal(parsed(" 3.0\t01  .250 1e6 1e-6 "), cost);
    assert_int_equal(parsed("[3, 1,0.25 , 1000000, 0.000001]"), cost);
    assert_int_not_equal(parsed("3 1 0.25 1000000 0.000002"), cost);
    assert_int_equal(SLIDE_COST_KIND(cost), SLIDE_COST_LISTED);
    assert_close(slide_step_cost(cost, 3), 0.25);
    assert_true(isnan(slide_step_cost(cost, 6)));
    assert_null(slide_cost_name(SLIDE_COST_LAST_LIST));
}

TEST(bad_lists_are_refused_with_the_tile) {
    const char *const cases[][2] = {{"", "a cost for each tile"},
                                    {"1 0 2", "'0' is no cost for tile 2"},
                                    {"1 2 -3", "tile 3"},
                                    {"1,5 2,5", "'5 2'"},
                                    {"1,,2", "'' is no cost"},
                                    {"1 x", "'x'"},
                                    {"1 nan", "'nan'"},
                                    {"1 1000001", "tile 2"},
                                    {"0.3333333", "six decimals"},
                                    {"1 \xff", "tile 2"},
                                    {"heavier", "choose from unit"},
                                    {"listed", "choose from"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SlideCost cost = SLIDE_COST_UNIT;
        g_autoptr(GError) error = NULL;
        assert_false(slide_cost_parse(cases[i][0], &cost, &error));
        assert_contains(error->message, cases[i][1]);
    }
}

static void assert_refused(SlideSize size, SlideCost cost, const char *reason) {
    g_autoptr(SlidePuzzle) puzzle = slide_puzzle_new(size, SLIDE_GOAL_LAST, NULL);
    g_autoptr(SlideOptions) options = options_in(NULL, "astar", NULL, cost);
    g_autoptr(GError) error = NULL;
    assert_null(slide_solver_new(puzzle, options, &error));
    assert_contains(error->message, reason);
}

TEST(a_solver_refuses_costs_that_it_cannot_hold) {
    assert_refused((SlideSize){2, 3}, parsed("1 2 3 4 5 6"), "for 6 tiles, but a 2x3 board has 5");
    assert_refused((SlideSize){2, 3}, SLIDE_COST_LISTED, "no cost model");
    assert_refused((SlideSize){1, 37}, SLIDE_COST_FRACTION, "36");
    assert_refused((SlideSize){2, 19}, SLIDE_COST_INVERSE, "37");
}

/* In floating point, 0.1 + 0.2 is not 0.3. Here the two ways round tie exactly. */
TEST(decimal_costs_add_up_exactly) {
    const Board board = board_of("0 3/2 1");
    g_autoptr(SlidePuzzle) puzzle = slide_puzzle_new(board.size, SLIDE_GOAL_LAST, NULL);
    g_autoptr(SlideOptions) options = options_in(NULL, "ida", NULL, parsed("0.1 0.2 0.3"));
    g_autoptr(SlideSolver) solver = slide_solver_new(puzzle, options, NULL);
    g_autoptr(SlideResult) result = slide_solve_all(solver, board.tiles, NULL, NULL, NULL, NULL);
    assert_close(result->cost, 1.2);
    assert_int_equal(result->solutions, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_models_follow_their_formulas),
        cmocka_unit_test(a_list_has_one_value_however_it_is_written),
        cmocka_unit_test(bad_lists_are_refused_with_the_tile),
        cmocka_unit_test(a_solver_refuses_costs_that_it_cannot_hold),
        cmocka_unit_test(decimal_costs_add_up_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
