#include "boards/sources.h"
#include "cli/control.h"
#include "cli/keys.h"
#include "cli/messages.h"
#include "cli/writer.h"
#include "commands/commands.h"
#include "output/csv.h"
#include "output/json.h"
#include "output/text.h"
#include "output/trace.h"
#include "solving/context.h"

#include <string.h>
#include <sys/stat.h>

#define CHECKPOINT_SECONDS 20

typedef struct {
    SolveContext context;
    Format format;
    GArray *columns;
    SlideNotation notation;
    bool show;
    bool started;               /* a board has been written */
    bool may_advise;            /* the algorithm is the default one, and no advice was given yet */
    Writer *iterations, *trace; /* each is NULL unless its option was given */

    const char *solver;
    const Instance *instance;
    GString *
        solutions; /* listed for this board, each ending in a NUL; their rows wait for the counts */
} SolveCommand;

static void note_iteration(const SlideIterationStats *stats, void *data) {
    const SolveCommand *command = data;
    slide_csv_append_text(command->iterations->text, command->instance->id);
    writer_printf(command->iterations, ",%s,%s,%s,%s,%s\n", as_decimal(stats->bound).text,
                  in_digits(stats->expanded).text, in_digits(stats->generated).text,
                  as_decimal(stats->seconds).text, stats->complete ? "true" : "false");
}

static void note_bounds(const SlideBounds *bounds, void *data) {
    const SolveCommand *command = data;
    const TracePoint point = trace_point_of(bounds);
    GString *text = command->trace->text;
    slide_csv_append_text(text, command->instance->id);
    append_trace_point(g_string_append_c(text, ','), &point);
    g_string_append_c(text, '\n');
    writer_commit(command->trace);
}

static void note_solution(const char *moves, void *data) {
    const SolveCommand *command = data;
    if (command->format != FORMAT_TEXT) {
        g_string_append_len(command->solutions, moves, (gssize)strlen(moves) + 1);
        return;
    }
    g_autofree char *written =
        slide_moves_format(slide_puzzle_size(command->instance->puzzle), command->instance->tiles,
                           moves, command->notation);
    if (!writer_printf(standard_output(), "    %s\n", written))
        slide_control_cancel(command->context.control);
}

static bool write_row(const SolveCommand *command, const Row *row) {
    Writer *output = standard_output();
    if (command->format == FORMAT_CSV)
        append_csv_fields(output->text, command->columns, row);
    else
        append_json_object(output->text, command->columns, row);
    g_string_append_c(output->text, '\n');
    return writer_flush_if_full(output);
}

/* Writes a row for each solution if --all listed them to the end, and else one row. */
static void write_rows(const SolveCommand *command, Row row) {
    const GString *listed = command->solutions;
    if (row.status != SLIDE_STATUS_SOLVED || listed->len == 0) {
        write_row(command, &row);
        return;
    }
    for (size_t next = 0; next < listed->len; next += row.solution.length + 1) {
        row.solution.moves = listed->str + next;
        row.solution.length = (uint32_t)strlen(row.solution.moves);
        if (!write_row(command, &row))
            return;
    }
}

static void append_length(GString *text, const SolveCommand *command, const Row *row) {
    if (row->status == SLIDE_STATUS_SOLVED && command->context.all)
        append_digits(text, row->result->solutions);
    else if (row->status == SLIDE_STATUS_SOLVED)
        append_decimal(text, row->solution.cost);
    else if (row->status == SLIDE_STATUS_UNSOLVABLE)
        append_decimal(text, -1);
    else
        g_string_append(text, slide_status_name(row->status));
    g_string_append_c(text, '\n');
}

static void advise(SolveCommand *command, SlideStatus status) {
    if (!command->may_advise || command->context.all || exit_status_for(status) != EXIT_LIMIT)
        return;
    command->may_advise = false;
    flush_all_writers();
    say("for the best solution in the time given, which may not be optimal, try --algorithm "
        "anytime");
}

static bool solve_instance(const Instance *instance, void *data) {
    SolveCommand *command = data;
    Writer *output = standard_output();
    command->instance = instance;
    if (command->format == FORMAT_TEXT) {
        append_heading(g_string_append(output->text, command->started ? "\n" : ""), instance);
    } else if (command->format == FORMAT_CSV && !command->started) {
        append_csv_names(output->text, command->columns);
        g_string_append_c(output->text, '\n');
    }
    command->started = true;

    g_string_truncate(command->solutions, 0);
    Row row = solve_board(&command->context, instance);
    row.notation = command->notation;
    row.solver = command->solver;
    raise_exit_status(exit_status_for(row.status));
    if (command->format == FORMAT_TEXT)
        append_outcome(output->text, command->columns, &row);
    else if (command->format == FORMAT_LENGTH)
        append_length(output->text, command, &row);
    else
        write_rows(command, row);
    if (command->show && row.solution.moves)
        append_steps(output->text, &row);
    advise(command, row.status);
    return writer_commit(output);
}

/* Names the solver as `run` would, had each option been swept: astar[cost=heavy,weight=2]. */
static char *name_solver(const Settings *settings) {
    g_autoptr(GArray) keys = list_keys((const OptionId[]){SEARCH_OPTIONS, OPT_END});
    g_autoptr(GString) brackets = g_string_new(NULL);
    for (guint i = 0; i < keys->len; i++) {
        const Key key = key_at(keys, i);
        const Value value = key_setting(settings, key);
        if (value.text && key.id != OPT_ALGORITHM && key.id != OPT_PLUGIN)
            append_bracketed_setting(brackets, settings, key, &value);
    }
    return g_strconcat(algorithm_setting(settings)->name, brackets->str, NULL);
}

/* Whether both paths lead to one regular file. */
static bool is_same_file(const char *path, const char *other_path) {
    struct stat own;
    struct stat other;
    return stat(path, &own) == 0 && S_ISREG(own.st_mode) && stat(other_path, &other) == 0 &&
           own.st_dev == other.st_dev && own.st_ino == other.st_ino;
}

/* False after a complaint, if the option names a file that boards are read from. */
static bool check_is_no_input(const Settings *settings, OptionId id, char **operands) {
    for (const char *input = "/dev/stdin"; input && is_set(settings, id); input = *operands++)
        if (is_same_file(settings->of[id].text, input))
            return complain(EXIT_BAD_INPUT, "--%s would overwrite the boards; name another file",
                            all_options[id].name);
    return true;
}

/* Opens the files of --iterations and --trace. False after a complaint. */
static bool open_side_files(SolveCommand *command, const Settings *settings, char **operands) {
    const char *iterations = settings->of[OPT_ITERATIONS].text;
    const char *trace = settings->of[OPT_TRACE].text;
    if (iterations && !(algorithm_setting(settings)->traits & SLIDE_REPORTS_ITERATIONS))
        return complain(
            EXIT_BAD_INPUT,
            "--iterations needs --algorithm ida, or another that reports its iterations");
    if (!check_is_no_input(settings, OPT_ITERATIONS, operands) ||
        !check_is_no_input(settings, OPT_TRACE, operands))
        return false;
    if (iterations) {
        command->iterations = writer_open(iterations);
        if (!command->iterations ||
            !writer_printf(command->iterations,
                           "instance,bound,expanded,generated,seconds,complete\n"))
            return false;
        slide_control_set_iteration(command->context.control, note_iteration, command);
    }
    if (!trace)
        return true;
    if (iterations && is_same_file(iterations, trace))
        return complain(EXIT_BAD_INPUT,
                        "--trace and --iterations name one file; give each its own");
    slide_control_set_bounds(command->context.control, note_bounds, command);
    command->trace = writer_open(trace);
    return command->trace && writer_printf(command->trace, TRACE_HEADER "\n");
}

/* Sets up checkpoints and other processes. False after a complaint. */
static bool prepare_long_search(const SolveCommand *command, const Settings *settings,
                                const SlidePeers *peers) {
    const char *folder = settings->of[OPT_WORK_DIR].text;
    if (!folder && is_set(settings, OPT_CHECKPOINT_EVERY))
        return complain(EXIT_BAD_INPUT, "--checkpoint-every needs --work-dir");
    if ((folder || peers) && !(algorithm_setting(settings)->traits & SLIDE_RESUMABLE))
        return complain(EXIT_BAD_INPUT, "%s needs --algorithm auto or ida",
                        folder ? "--work-dir" : "spreading a board over ranks");
    if (folder && command->context.all)
        return complain(EXIT_BAD_INPUT, "a listing of all solutions has no checkpoints; leave out "
                                        "--work-dir");
    slide_control_set_work_dir(command->context.control, folder,
                               is_set(settings, OPT_CHECKPOINT_EVERY)
                                   ? settings->of[OPT_CHECKPOINT_EVERY].amount
                                   : CHECKPOINT_SECONDS);
    slide_control_set_peers(command->context.control, peers);
    return true;
}

static bool prepare(SolveCommand *command, const Settings *settings, char **operands,
                    const SlidePeers *peers) {
    g_autoptr(GError) error = NULL;
    if (command->show && command->format != FORMAT_TEXT)
        return complain(EXIT_BAD_INPUT, "--show draws only in the text format; leave out --format");
    if (is_set(settings, OPT_ALL) && command->format == FORMAT_LENGTH)
        return complain(EXIT_BAD_INPUT, "--format length has no moves; use --count-solutions, or "
                                        "another format for --all");
    if (!solve_context_init(&command->context, settings, &error))
        return complain_about(NULL, error);

    command->context.all = is_set(settings, OPT_ALL) || is_set(settings, OPT_COUNT_SOLUTIONS);
    command->context.on_solution = is_set(settings, OPT_ALL) ? note_solution : NULL;
    command->context.data = command;
    if (command->context.all && !slide_options_are_optimal(command->context.options))
        return complain(EXIT_BAD_INPUT, "only an optimal search finds all optimal solutions; leave "
                                        "out --algorithm, --heuristic and --weight");
    if (!prepare_long_search(command, settings, peers))
        return false;
    columns_add_declared(command->columns, settings);
    return open_side_files(command, settings, operands);
}

void run_solve(const Settings *settings, char **operands, const SlidePeers *peers) {
    g_autoptr(GString) solutions = g_string_new(NULL);
    g_autoptr(GArray) columns = columns_new(false);
    g_autofree char *solver = name_solver(settings);
    SolveCommand command = {
        .format = (Format)number_or(settings, OPT_FORMAT, FORMAT_TEXT),
        .notation = (SlideNotation)number_or(settings, OPT_NOTATION, SLIDE_NOTATION_BLANK),
        .show = is_set(settings, OPT_SHOW),
        .may_advise = number_or(settings, OPT_ALGORITHM, 0) == 0,
        .columns = columns,
        .solver = solver,
        .solutions = solutions};
    if (prepare(&command, settings, operands, peers))
        read_instances(operands, settings, solve_instance, &command);
    if (command.iterations)
        writer_close(command.iterations);
    if (command.trace)
        writer_close(command.trace);
    solve_context_clear(&command.context);
}

static void run(const Settings *settings, char **operands) {
    run_solve(settings, operands, NULL);
}

const Command solve_command = {
    .name = "solve",
    .operands = "[BOARD|FILE|-]...",
    .summary = "Solve boards, from standard input if none is named",
    .example = "slidekit solve \"8 6 7/2 5 4/3 0 1\"",
    .options = (const OptionId[]){PUZZLE_OPTIONS, OPT_LAYOUT, SEARCH_OPTIONS, OPT_ALL,
                                  OPT_COUNT_SOLUTIONS, OPT_ITERATIONS, OPT_TRACE, OPT_FORMAT,
                                  OPT_NOTATION, OPT_SHOW, LIMIT_OPTIONS, OPT_WORK_DIR,
                                  OPT_CHECKPOINT_EVERY, OPT_PROGRESS, OPT_END},
    .run = run,
};
