#include "boards/instance.h"
#include "cli/control.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "commands/commands.h"
#include "statistics/summary.h"
#include "statistics/tables.h"

typedef struct {
    Tables tables;
    bool for_people;
    SlideControl *control;
    const char *deepest_path;
    Output *deepest; /* opened late, so that a run that fails leaves an older file alone */
} Job;

static void print_layer(const SlideLayer *layer, void *data) {
    Job *job = data;
    Output *output = standard_output();
    g_array_append_vals(job->tables.layers, &layer->states, 1);
    if (job->for_people)
        g_string_append_printf(output->text, "%s%5u %19s\n",
                               layer->depth == 0 ? "depth              states\n" : "", layer->depth,
                               with_commas(layer->states).text);
    else
        append_layer_rows(output->text, &job->tables, layer);
    if (!output_flush(output))
        slide_control_cancel(job->control);
}

static void print_deepest(const uint32_t *tiles, void *data) {
    Job *job = data;
    if (job->deepest_path)
        job->deepest = output_open(g_steal_pointer(&job->deepest_path));
    if (!job->deepest)
        return;
    slide_board_append(job->deepest->text, slide_puzzle_size(job->tables.puzzle), tiles,
                       SLIDE_FORM_SLASHES);
    g_string_append_c(job->deepest->text, '\n');
    output_commit(job->deepest);
}

static uint32_t estimate(const uint32_t *tiles, void *heuristic) {
    return (uint32_t)slide_heuristic_value(heuristic, tiles);
}

/* Says what memory it takes. False after a complaint, if that is too much. */
static bool announce(const SlideEnumeration *enumeration, const Job *job, bool bounded) {
    const SlideSize size = slide_puzzle_size(job->tables.puzzle);
    const uint64_t bytes = slide_enumeration_bytes(enumeration);
    const uint64_t limit = slide_control_get_memory_limit(job->control);
    if (slide_size_cells(size) > SLIDE_MAX_SEARCH_CELLS) /* the library will name its limit */
        return true;
    if (bytes <= limit)
        say("this needs %s%s of memory", bounded ? "at most " : "", as_bytes(bytes).text);
    else if (bounded)
        say("this may need more than the %s of memory allowed; it goes as deep as fits",
            as_bytes(limit).text);
    else
        return complain(EXIT_LIMIT,
                        "all of %ux%u needs %s%s of memory, and %s is allowed; count its first "
                        "layers with --max-depth D, or raise --memory-limit",
                        size.rows, size.cols, bytes == UINT64_MAX ? "over " : "",
                        as_bytes(MIN(bytes, UINT64_C(1) << 62)).text, as_bytes(limit).text);
    return true;
}

static void conclude(const Job *job) {
    const SlideSize size = slide_puzzle_size(job->tables.puzzle);
    const Summary summary = summarise(job->tables.layers, size);
    Output *output = standard_output();
    if (job->for_people) {
        append_summary(g_string_append_c(output->text, '\n'), &summary, size);
        return;
    }
    append_final_rows(output->text, &job->tables);
    output_flush(output);
    g_autoptr(GString) text = g_string_new(NULL);
    append_summary(text, &summary, size);
    g_string_replace(g_string_truncate(text, text->len - 1), "\n", "; ", 0);
    say("%s", text->str);
}

static void enumerate(const SlideEnumeration *enumeration, Job *job) {
    g_autoptr(GError) error = NULL;
    const SlideStatus status = slide_enumerate(enumeration, job->control, print_layer, job, &error);
    if (job->deepest)
        output_close(job->deepest);
    if (error)
        complain_about(NULL, error);
    else if (status == SLIDE_STATUS_SOLVED)
        conclude(job);
    else if (status != SLIDE_STATUS_INTERRUPTED)
        complain(EXIT_LIMIT, "%s after %u layers", describe_stop(status), job->tables.layers->len);
}

static bool check_options(const Settings *settings, const Job *job) {
    const Statistic statistic = job->tables.statistic;
    if (number_or(settings, OPT_FORMAT, FORMAT_CSV) == FORMAT_LENGTH ||
        (job->for_people && statistic != STATISTIC_DEPTHS))
        return complain(EXIT_BAD_INPUT, "that --format does not go with this statistic; use csv");
    if (job->tables.cost != SLIDE_COST_UNIT && job->tables.cost != SLIDE_COST_MULTI)
        return complain(EXIT_BAD_INPUT, "layers are counted in moves; give --cost unit or multi");
    if (is_set(settings, OPT_HEURISTIC) && statistic != STATISTIC_HEURISTIC)
        return complain(EXIT_BAD_INPUT, "--heuristic goes with --statistic heuristic");
    return !job->deepest_path || check_writable(job->deepest_path);
}

static void run(const Settings *settings, char **operands G_GNUC_UNUSED) {
    g_autoptr(SlidePuzzle) puzzle = puzzle_from_settings(settings);
    g_autoptr(SlideControl) control = control_from_settings(settings);
    g_autoptr(GArray) layers = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    const SlideInfo *info = heuristic_setting(settings);
    const Statistic usual =
        is_set(settings, OPT_HEURISTIC) ? STATISTIC_HEURISTIC : STATISTIC_DEPTHS;
    Job job = {.tables = {(Statistic)number_or(settings, OPT_STATISTIC, usual), puzzle,
                          cost_setting(settings), info->name, layers},
               .for_people = number_or(settings, OPT_FORMAT, FORMAT_CSV) == FORMAT_TEXT,
               .control = control,
               .deepest_path = settings->of[OPT_DEEPEST].text};
    if (!puzzle || !check_options(settings, &job))
        return;

    g_autoptr(SlideEnumeration) enumeration = slide_enumeration_new(puzzle);
    slide_enumeration_set_cost(enumeration, job.tables.cost);
    slide_enumeration_set_count_solutions(enumeration, job.tables.statistic == STATISTIC_SOLUTIONS);
    if (is_set(settings, OPT_MAX_DEPTH))
        slide_enumeration_set_max_depth(enumeration, (uint32_t)settings->of[OPT_MAX_DEPTH].number);
    if (job.deepest_path)
        slide_enumeration_set_deepest(enumeration, print_deepest, &job);
    g_autoptr(GError) error = NULL;
    g_autoptr(SlideHeuristic) heuristic = NULL;
    if (job.tables.statistic == STATISTIC_HEURISTIC) {
        heuristic = slide_heuristic_new(info, puzzle, job.tables.cost,
                                        settings->of[OPT_PARTITION].text, &error);
        slide_enumeration_set_measure(enumeration, estimate, heuristic);
    }
    const SlideStatus status =
        heuristic ? slide_heuristic_prepare(heuristic, control) : SLIDE_STATUS_SOLVED;
    if (error)
        complain_about(NULL, error);
    else if (status != SLIDE_STATUS_SOLVED)
        complain(exit_status_for(status), "building tables: %s", describe_stop(status));
    else if (announce(enumeration, &job, is_set(settings, OPT_MAX_DEPTH)))
        enumerate(enumeration, &job);
}

const Command enumerate_command = {
    .name = "enumerate",
    .operands = "",
    .summary = "Count the states at each distance from the goal, as CSV",
    .example = "slidekit enumerate --size 3x4 --deepest hardest.txt",
    .options = (const OptionId[]){OPT_SIZE, OPT_GOAL, OPT_COST, OPT_MAX_DEPTH, OPT_DEEPEST,
                                  OPT_STATISTIC, OPT_HEURISTIC, OPT_PARTITION, OPT_PLUGIN,
                                  OPT_FORMAT, LIMIT_OPTIONS, OPT_PROGRESS, OPT_END},
    .run = run,
};
