#include "batch/answer.h"
#include "batch/row.h"
#include "boards/sources.h"
#include "cli/control.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "commands/commands.h"

typedef struct {
    Answerer *answerer;
    Format format;
    SlideNotation notation;
    bool show;
    bool started;
} Job;

static void append_steps(GString *text, const Job *job, const Instance *instance,
                         const char *moves) {
    const SlideSize size = slide_puzzle_size(instance->puzzle);
    g_autofree uint32_t *tiles = g_memdup2(instance->tiles, slide_size_cells(size) * sizeof *tiles);
    g_string_append(text, "\nStart\n");
    slide_board_append(text, size, tiles, SLIDE_FORM_GRID);
    for (size_t i = 0; moves[i]; i++) {
        const char step[] = {moves[i], '\0'};
        g_autofree char *written = slide_moves_format(size, tiles, step, job->notation);
        SlideReplay replay;
        slide_replay(size, tiles, step, SLIDE_NOTATION_BLANK, &replay, NULL);
        g_string_append_printf(text, "\nMove %zu: %s\n", i + 1, written);
        slide_board_append(text, size, tiles, SLIDE_FORM_GRID);
    }
}

static void append_outcome(GString *text, const Job *job, const Instance *instance,
                           const SlideResult *result) {
    if (result->status == SLIDE_STATUS_SOLVED) {
        g_autofree char *moves = slide_moves_format(slide_puzzle_size(instance->puzzle),
                                                    instance->tiles, result->moves, job->notation);
        g_string_append_printf(text, "  solved in %u move%s%s%s%s\n", result->length,
                               plural(result->length), result->optimal ? " (optimal)" : "",
                               *moves ? ": " : "", moves);
    } else if (result->status == SLIDE_STATUS_UNSOLVABLE) {
        g_autofree char *reason = slide_explain_solvability(instance->puzzle, instance->tiles);
        g_string_append_printf(text, "  unsolvable: %s\n", reason);
    } else if (result->searched) {
        g_string_append_printf(text, "  %s; a solution has at least %u moves\n",
                               describe_stop(result->status), result->lower_bound);
    } else {
        g_string_append_printf(text, "  %s\n", slide_status_name(result->status));
    }
}

static void append_for_people(GString *text, const Job *job, const Instance *instance,
                              const SlideResult *result) {
    g_string_append_printf(text, "%sBoard %s", job->started ? "\n" : "", instance->id);
    const SlidePuzzle *puzzle = instance->puzzle;
    if (puzzle && slide_size_cells(slide_puzzle_size(puzzle)) <= SLIDE_MAX_SEARCH_CELLS)
        slide_board_append(g_string_append(text, ": "), slide_puzzle_size(puzzle), instance->tiles,
                           SLIDE_FORM_SLASHES);
    g_string_append_c(text, '\n');
    append_outcome(text, job, instance, result);
    if (result->searched)
        g_string_append_printf(text, "  %s%s%s: %s nodes expanded, %s generated, %.3f s\n",
                               result->algorithm, result->heuristic ? " with " : "",
                               result->heuristic ? result->heuristic : "",
                               with_commas(result->expanded).text,
                               with_commas(result->generated).text, result->seconds);
    if (job->show && result->moves)
        append_steps(text, job, instance, result->moves);
}

static void append_length(GString *text, const SlideResult *result) {
    if (result->status == SLIDE_STATUS_SOLVED)
        g_string_append(text, in_digits(result->length).text);
    else if (result->status == SLIDE_STATUS_UNSOLVABLE)
        g_string_append(text, "-1");
    else
        g_string_append(text, slide_status_name(result->status));
}

static bool solve_instance(const Instance *instance, void *data) {
    Job *job = data;
    g_autoptr(SlideResult) result = answer(job->answerer, instance);
    raise_exit_status(exit_status_for(result->status));

    Output *output = standard_output();
    if (job->format == FORMAT_TEXT) {
        append_for_people(output->text, job, instance, result);
    } else if (job->format == FORMAT_LENGTH) {
        append_length(output->text, result);
        g_string_append_c(output->text, '\n');
    } else {
        if (!job->started) {
            append_row_header(output->text);
            g_string_append_c(output->text, '\n');
        }
        append_row(output->text, instance, result, job->notation);
        g_string_append_c(output->text, '\n');
    }
    job->started = true;
    return output_commit(output);
}

static void run(const Settings *settings, char **operands) {
    g_auto(Answerer) answerer = {0};
    g_autoptr(GError) error = NULL;
    Job job = {.answerer = &answerer,
               .format = (Format)number_or(settings, OPT_FORMAT, FORMAT_TEXT),
               .notation = (SlideNotation)number_or(settings, OPT_NOTATION, SLIDE_NOTATION_BLANK),
               .show = is_set(settings, OPT_SHOW)};
    if (job.show && job.format != FORMAT_TEXT)
        complain(EXIT_BAD_INPUT, "--show draws only in the text format; leave out --format");
    else if (!answerer_init(&answerer, settings, &error))
        complain_about(NULL, error);
    else
        read_instances(operands, settings, solve_instance, &job);
}

const Command solve_command = {
    .name = "solve",
    .operands = "[BOARD|FILE|-]...",
    .summary = "Solve boards, from standard input if none is named",
    .example = "slidekit solve \"8 6 7/2 5 4/3 0 1\"",
    .options = (const OptionId[]){OPT_SIZE, OPT_GOAL, OPT_LAYOUT, SEARCH_OPTIONS, OPT_FORMAT,
                                  OPT_NOTATION, OPT_SHOW, LIMIT_OPTIONS, OPT_PROGRESS, OPT_END},
    .run = run,
};
