#include "verify/checks.h"

#include "cli/control.h"
#include "cli/output.h"

#include <inttypes.h>

void report_check(Verification *verification, const char *fault, const char *format, ...) {
    if (interrupted())
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *check = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    *(fault ? &verification->failed : &verification->passed) += 1;
    output_printf(standard_output(), "%s  %s%s%s\n", fault ? "FAIL" : "ok  ", check,
                  fault ? ": " : "", fault ? fault : "");
    output_flush(standard_output());
}

char *board_text(SlideSize size, const uint32_t *tiles) {
    GString *text = g_string_new(NULL);
    slide_board_append(text, size, tiles, SLIDE_FORM_SLASHES);
    return g_string_free(text, FALSE);
}

SlideSolver *solver_to_check(const SlidePuzzle *puzzle, const SlideAlgorithmInfo *algorithm) {
    g_autoptr(SlideOptions) options = slide_options_new(NULL);
    slide_options_set_algorithm(options, algorithm->name, NULL);
    return algorithm->optimal ? slide_solver_new(puzzle, options, NULL) : NULL;
}

char *fault_in_answer(const Verification *verification, SlideSolver *solver, SlideSize size,
                      const uint32_t *tiles, int64_t length, uint64_t *nodes) {
    g_autoptr(GError) error = NULL;
    g_autoptr(SlideResult) result = slide_solve(solver, tiles, verification->control, &error);
    if (!result)
        return g_strdup(error->message);
    *nodes += result->generated;
    const bool solved = result->status == SLIDE_STATUS_SOLVED;
    if (solved ? result->length == length : result->status == SLIDE_STATUS_UNSOLVABLE && length < 0)
        return NULL;
    g_autofree char *board = board_text(size, tiles);
    g_autofree char *found = solved ? g_strdup_printf("%u", result->length)
                                    : g_strdup(slide_status_name(result->status));
    return g_strdup_printf("%s gives %s for %s, not %" PRId64, result->algorithm, found, board,
                           length);
}
