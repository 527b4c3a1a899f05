#include "batch/answer.h"
#include "batch/prose.h"
#include "batch/row.h"
#include "boards/sources.h"
#include "cli/control.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "commands/commands.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    Answerer answerer;
    Format format;
    SlideNotation notation;
    bool show, automatic;
    bool started, advised;
    Output *iterations;

    const char *solver;
    const Instance *instance;
    GString *solutions; /* for CSV, whose rows wait for the counts: each ends in a NUL */
} Job;

static void note_iteration(const SlideIterationStats *stats, void *data) {
    const Job *job = data;
    slide_csv_append_text(job->iterations->text, job->instance->id);
    output_printf(job->iterations, ",%s,%s,%s,%s,%s\n", as_decimal(stats->bound).text,
                  in_digits(stats->expanded).text, in_digits(stats->generated).text,
                  as_decimal(stats->seconds).text, stats->complete ? "true" : "false");
}

static void note_solution(const char *moves, void *data) {
    const Job *job = data;
    if (job->format == FORMAT_CSV) {
        g_string_append_len(job->solutions, moves, (gssize)strlen(moves) + 1);
        return;
    }
    g_autofree char *written = slide_moves_format(slide_puzzle_size(job->instance->puzzle),
                                                  job->instance->tiles, moves, job->notation);
    if (!output_printf(standard_output(), "    %s\n", written))
        slide_control_cancel(job->answerer.control);
}

/* One for each solution that was listed, or else one. */
static void write_rows(Output *output, Job *job, const SlideResult *result) {
    SlideResult row = *result;
    size_t next = 0;
    do {
        if (result->moves && job->solutions->len > 0) {
            row.moves = job->solutions->str + next;
            row.length = (uint32_t)strlen(row.moves);
        }
        append_row(output->text, job->instance, &row, job->notation);
        slide_csv_append_text(g_string_append_c(output->text, ','), job->solver);
        g_string_append_c(output->text, '\n');
        next += row.length + 1;
    } while (result->moves && next < job->solutions->len && output_commit(output));
    g_string_truncate(job->solutions, 0);
}

static void append_length(GString *text, const Job *job, const SlideResult *result) {
    if (result->status == SLIDE_STATUS_SOLVED)
        g_string_append(text, job->answerer.all ? in_digits(result->solutions).text
                                                : as_decimal(result->cost).text);
    else if (result->status == SLIDE_STATUS_UNSOLVABLE)
        g_string_append(text, "-1");
    else
        g_string_append(text, slide_status_name(result->status));
    g_string_append_c(text, '\n');
}

static void advise(Job *job, SlideStatus status) {
    if (job->advised || !job->automatic || job->answerer.all ||
        exit_status_for(status) != EXIT_LIMIT)
        return;
    job->advised = true;
    flush_all_outputs();
    say("for a quick solution that may be longer, try --algorithm astar --weight 2, --algorithm "
        "beam or --algorithm constructive");
}

static bool solve_instance(const Instance *instance, void *data) {
    Job *job = data;
    Output *output = standard_output();
    job->instance = instance;
    if (job->format == FORMAT_TEXT) {
        append_heading(g_string_append(output->text, job->started ? "\n" : ""), instance);
    } else if (job->format == FORMAT_CSV && !job->started) {
        append_row_header(output->text);
        g_string_append(output->text, ",solver\n");
    }
    job->started = true;

    g_autoptr(SlideResult) result = answer(&job->answerer, instance);
    raise_exit_status(exit_status_for(result->status));
    if (job->format == FORMAT_TEXT)
        append_prose(output->text, instance, result, job->notation);
    else if (job->format == FORMAT_LENGTH)
        append_length(output->text, job, result);
    else
        write_rows(output, job, result);
    if (job->show && result->moves)
        append_steps(output->text, instance, result->moves, job->notation);
    advise(job, result->status);
    return output_commit(output);
}

static bool is_algorithm(const Settings *settings, const char *name) {
    return strcmp(algorithm_setting(settings)->name, name) == 0;
}

/* As `run` would name it, had each option been swept. */
static char *name_solver(const Settings *settings) {
    GString *name = g_string_new(algorithm_setting(settings)->name);
    const size_t bare = name->len;
    for (const OptionId *id = (const OptionId[]){SEARCH_OPTIONS, OPT_END}; *id != OPT_END; id++)
        if (is_set(settings, *id) && *id != OPT_ALGORITHM && *id != OPT_PLUGIN)
            append_setting_to_name(name, bare, *id, &settings->of[*id]);
    return g_string_free(name, FALSE);
}

static bool is_an_input(const char *path, char **operands) {
    struct stat own;
    struct stat input;
    if (stat(path, &own) != 0 || !S_ISREG(own.st_mode))
        return false;
    for (const char *name = "/dev/stdin"; name; name = *operands++)
        if (stat(name, &input) == 0 && input.st_dev == own.st_dev && input.st_ino == own.st_ino)
            return true;
    return false;
}

static bool prepare(Job *job, const Settings *settings, char **operands) {
    g_autoptr(GError) error = NULL;
    if (job->show && job->format != FORMAT_TEXT)
        return complain(EXIT_BAD_INPUT, "--show draws only in the text format; leave out --format");
    if (is_set(settings, OPT_ALL) && job->format == FORMAT_LENGTH)
        return complain(EXIT_BAD_INPUT, "--format length has no moves; use --count-solutions, or "
                                        "another format for --all");
    if (!answerer_init(&job->answerer, settings, &error))
        return complain_about(NULL, error);

    job->answerer.all = is_set(settings, OPT_ALL) || is_set(settings, OPT_COUNT_SOLUTIONS);
    job->answerer.on_solution = is_set(settings, OPT_ALL) ? note_solution : NULL;
    job->answerer.data = job;
    if (job->answerer.all && !slide_options_are_optimal(job->answerer.options))
        return complain(EXIT_BAD_INPUT, "only an optimal search finds all optimal solutions; leave "
                                        "out --algorithm, --heuristic and --weight");
    if (!is_set(settings, OPT_ITERATIONS))
        return true;
    if (!is_algorithm(settings, "ida"))
        return complain(EXIT_BAD_INPUT, "--iterations needs --algorithm ida");
    if (is_an_input(settings->of[OPT_ITERATIONS].text, operands))
        return complain(EXIT_BAD_INPUT,
                        "--iterations would overwrite the boards; name another file");
    slide_control_set_iteration(job->answerer.control, note_iteration, job);
    job->iterations = output_open(settings->of[OPT_ITERATIONS].text);
    return job->iterations &&
           output_printf(job->iterations, "instance,bound,expanded,generated,seconds,complete\n");
}

static void run(const Settings *settings, char **operands) {
    g_autoptr(GString) solutions = g_string_new(NULL);
    g_autofree char *solver = name_solver(settings);
    Job job = {.format = (Format)number_or(settings, OPT_FORMAT, FORMAT_TEXT),
               .notation = (SlideNotation)number_or(settings, OPT_NOTATION, SLIDE_NOTATION_BLANK),
               .show = is_set(settings, OPT_SHOW),
               .automatic = is_algorithm(settings, "auto"),
               .solver = solver,
               .solutions = solutions};
    if (prepare(&job, settings, operands))
        read_instances(operands, settings, solve_instance, &job);
    if (job.iterations)
        output_close(job.iterations);
    answerer_clear(&job.answerer);
}

const Command solve_command = {
    .name = "solve",
    .operands = "[BOARD|FILE|-]...",
    .summary = "Solve boards, from standard input if none is named",
    .example = "slidekit solve \"8 6 7/2 5 4/3 0 1\"",
    .options = (const OptionId[]){OPT_SIZE, OPT_GOAL, OPT_LAYOUT, SEARCH_OPTIONS, OPT_ALL,
                                  OPT_COUNT_SOLUTIONS, OPT_ITERATIONS, OPT_FORMAT, OPT_NOTATION,
                                  OPT_SHOW, LIMIT_OPTIONS, OPT_PROGRESS, OPT_END},
    .run = run,
};
