/* The checks of `slidekit verify`, and their tally. */
#pragma once

#include "cli/options.h"

typedef struct {
    const char *data; /* the folder of known answers */
    bool full;
    const SlideControl *control;
    uint32_t passed, failed;
} Verification;

/* Prints a check's line. It passed if `fault` is NULL. After an interrupt, does nothing. */
void report_check(Verification *verification, const char *fault, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* NULL unless the algorithm is optimal and takes the puzzle. */
SlideSolver *solver_to_check(const SlidePuzzle *puzzle, const SlideAlgorithmInfo *algorithm);

/* What is wrong with the solver's answer, or NULL. `length` is -1 for an unsolvable board.
 * Adds the nodes generated to `*nodes`. Free the text with g_free(). */
char *fault_in_answer(const Verification *verification, SlideSolver *solver, SlideSize size,
                      const uint32_t *tiles, int64_t length, uint64_t *nodes);

/* A board as text. Free it with g_free(). */
char *board_text(SlideSize size, const uint32_t *tiles);

void check_depth_counts(Verification *verification);
void check_known_boards(Verification *verification);
void check_exhaustively(Verification *verification);
