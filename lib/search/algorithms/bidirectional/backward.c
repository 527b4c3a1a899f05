#include "search/algorithms/bidirectional/backward.h"

bool slide_backward_init(SlideBackward *backward, SlideSearch *search) {
    const SlideProblem *problem = search->problem;
    const SlideHeuristic *forward = search->method.heuristic;
    g_autoptr(GError) error = NULL;
    backward->puzzle = slide_puzzle_new_with_goal(problem->puzzle->size, search->start, NULL);
    slide_search_begin_setup(search);
    backward->heuristic =
        slide_heuristic_create(forward->declaration, backward->puzzle, problem->cost,
                               problem->cost_table.precision, &forward->values, &error);
    slide_search_end_setup(search);
    if (!backward->heuristic) {
        slide_search_fail(search, "it must also estimate towards the start: %s", error->message);
        return false;
    }
    backward->heuristic->for_one_board = true;
    return slide_heuristic_prepare_within(backward->heuristic, search->budget, search->monitor);
}

void slide_backward_clear(SlideBackward *backward) {
    slide_heuristic_free(backward->heuristic);
    slide_puzzle_free(backward->puzzle);
}
