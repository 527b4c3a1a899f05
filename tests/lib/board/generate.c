#include "support/plain.h"

/* The first outputs of SplitMix64 from this seed, as its reference implementation gives them. */
TEST(the_stream_is_splitmix64) {
    SlideRandom random = {1234567};
    assert_int_equal(slide_random_below(&random, UINT64_MAX), UINT64_C(6457827717110365317));
    assert_int_equal(slide_random_below(&random, UINT64_MAX), UINT64_C(3203168211198807973));
}

/* Pearson's test; each limit is passed by chance once in a thousand. */
static void assert_uniform(SlideSize size, uint32_t states, double limit) {
    enum { DRAWS_PER_STATE = 100 };
    SlideRandom random = {5};
    g_autoptr(SlidePuzzle) puzzle = puzzle_with_random_goal(size, &random);
    g_autofree uint32_t *draws = g_new0(uint32_t, 1 << 24);
    double chi_square = (double)states * DRAWS_PER_STATE;
    uint32_t met = 0;
    for (uint32_t i = 0; i < states * DRAWS_PER_STATE; i++) {
        uint32_t tiles[6];
        slide_generate_uniform(puzzle, &random, tiles);
        assert_true(slide_is_solvable(puzzle, tiles));
        const uint32_t before = draws[slide_pack(tiles, slide_size_cells(size))]++;
        met += before == 0;
        chi_square += (2.0 * before + 1) / DRAWS_PER_STATE - 2;
    }
    assert_int_equal(met, states);
    assert_true(chi_square < limit);
}

TEST(every_solvable_board_is_equally_likely) {
    assert_uniform((SlideSize){2, 3}, 360, 448);
    assert_uniform((SlideSize){2, 2}, 12, 31.3);
    assert_uniform((SlideSize){5, 1}, 5, 18.5);
}

TEST(a_walk_never_turns_back) {
    g_autoptr(SlidePuzzle) cycle = slide_puzzle_new((SlideSize){2, 2}, SLIDE_GOAL_LAST, NULL);
    g_autoptr(GHashTable) distances = plain_distances(cycle);
    SlideRandom random = {6};
    for (uint32_t steps = 0; steps <= 12; steps++) {
        const Board board = walked_board(cycle, &random, steps);
        assert_int_equal(plain_distance(distances, &board), MIN(steps, 12 - steps));
    }
}

TEST(a_listed_layer_is_drawn_without_repeats) {
    SlideRandom random = {7};
    g_autoptr(SlidePuzzle) puzzle = puzzle_with_random_goal((SlideSize){3, 2}, &random);
    g_autoptr(GHashTable) distances = plain_distances(puzzle);
    g_autoptr(SlideSampler) sampler = slide_sampler_new(puzzle, NULL);
    g_autofree bool *drawn = g_new0(bool, 1 << 24);
    Board board = {.size = {3, 2}};
    uint32_t total = 0;
    uint32_t depth = 0;
    for (uint64_t count = 0;
         slide_sampler_count(sampler, depth, NULL, &count, NULL) == SLIDE_STATUS_SOLVED && count;
         depth++) {
        for (; count > 0; count--, total++) {
            slide_sampler_draw(sampler, depth, &random, NULL, board.tiles, NULL);
            assert_int_equal(plain_distance(distances, &board), depth);
            assert_false(drawn[slide_pack(board.tiles, 6)]);
            drawn[slide_pack(board.tiles, 6)] = true;
        }
    }
    assert_int_equal(total, 360);
    assert_int_equal(slide_sampler_draw(sampler, depth, &random, NULL, board.tiles, NULL),
                     SLIDE_STATUS_INVALID);
}

TEST(walked_boards_have_the_exact_depth) {
    const SlideSize sizes[] = {{4, 4}, {2, 9}, {5, 5}, {15, 17}, {1, 60}};
    SlideRandom random = {8};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(SlidePuzzle) puzzle = slide_puzzle_new(sizes[i], SLIDE_GOAL_SNAIL, NULL);
        g_autoptr(SlideSampler) sampler = slide_sampler_new(puzzle, NULL);
        for (uint32_t depth = 0; depth < 24; depth += 3) {
            Board board = {.size = sizes[i]};
            assert_int_equal(slide_sampler_draw(sampler, depth, &random, NULL, board.tiles, NULL),
                             SLIDE_STATUS_SOLVED);
            const PlainAnswer answer = plain_ida(puzzle, &board, "ULRD");
            assert_int_equal(strlen(answer.moves), depth);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stream_is_splitmix64),
        cmocka_unit_test(every_solvable_board_is_equally_likely),
        cmocka_unit_test(a_walk_never_turns_back),
        cmocka_unit_test(a_listed_layer_is_drawn_without_repeats),
        cmocka_unit_test(walked_boards_have_the_exact_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
