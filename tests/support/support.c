#include "support/support.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

Board board_of(const char *text) {
    Board board = {.size.rows = 1};
    uint32_t cells = 0;
    for (char *end = NULL; *text; text = *end ? end + 1 : end) {
        board.tiles[cells++] = (uint32_t)strtoul(text, &end, 10);
        board.size.rows += *end == '/';
    }
    board.size.cols = cells / board.size.rows;
    return board;
}

Board shuffled_board(SlideSize size, SlideRandom *random) {
    Board board = {.size = size};
    for (uint32_t tile = 1; tile < slide_size_cells(size); tile++) {
        const uint64_t cell = slide_random_below(random, tile + 1);
        board.tiles[tile] = board.tiles[cell];
        board.tiles[cell] = tile;
    }
    return board;
}

SlidePuzzle *puzzle_with_random_goal(SlideSize size, SlideRandom *random) {
    const Board goal = shuffled_board(size, random);
    return slide_puzzle_new_with_goal(size, goal.tiles, NULL);
}

Board walked_board(const SlidePuzzle *puzzle, SlideRandom *random, uint32_t steps) {
    Board board = {.size = slide_puzzle_size(puzzle)};
    slide_generate_walk(puzzle, random, steps, board.tiles);
    return board;
}

SlideHeuristic *heuristic_named(const SlidePuzzle *puzzle, const char *name,
                                const char *partition) {
    SlideHeuristic *heuristic =
        slide_heuristic_new(NULL, name, puzzle, SLIDE_COST_UNIT, partition, NULL);
    assert_true(!heuristic || slide_heuristic_prepare(heuristic, NULL) == SLIDE_STATUS_SOLVED);
    return heuristic;
}

SlideOptions *options_named(const char *algorithm, const char *heuristic, const char *order) {
    SlideOptions *options = slide_options_new(NULL);
    assert_true(slide_options_set_algorithm(options, algorithm, NULL));
    assert_true(!heuristic || slide_options_set_heuristic(options, heuristic, NULL));
    assert_true(!order || slide_options_set_order(options, order, NULL));
    return options;
}

SlideSolver *solver_named(const SlidePuzzle *puzzle, const char *algorithm, const char *order) {
    g_autoptr(SlideOptions) options = options_named(algorithm, NULL, order);
    return slide_solver_new(puzzle, options, NULL);
}

SlideResult *solve_board(SlideSolver *solver, const Board *board, const SlideControl *control) {
    g_autoptr(GError) error = NULL;
    SlideResult *result = slide_solve(solver, board->tiles, control, &error);
    if (!result)
        fail_msg("%s", error->message);
    return result;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int type G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED) {
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch_folder(), remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_folder(void) {
    static char *folder = NULL;
    if (!folder) {
        folder = g_dir_make_tmp("slidekit-test-XXXXXX", NULL);
        atexit(remove_scratch);
    }
    return folder;
}

const char *scratch_file(const char *relative, const char *text) {
    g_autofree char *path = g_build_filename(scratch_folder(), relative, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(parent, 0700), 0);
    assert_true(g_file_set_contents(path, text, -1, NULL));
    return g_intern_string(path);
}
