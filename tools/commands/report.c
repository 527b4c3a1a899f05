#include "cli/control.h"
#include "cli/folder.h"
#include "cli/messages.h"
#include "cli/writer.h"
#include "commands/commands.h"
#include "experiment/guarantees.h"
#include "plots/gnuplot.h"
#include "report/charts.h"
#include "report/formats.h"
#include "report/names.h"
#include "report/pairs.h"
#include "report/provenance.h"
#include "report/references.h"
#include "report/tables.h"

/* A report leaves out a plot that has more. */
enum { MOST_SERIES = 150, MOST_PANELS = 24 };
enum { MOST_WARNINGS_SAID = 40 };

typedef struct {
    const Runs *runs;
    const char *folder;
    Document document;
    bool cannot_draw, is_crowded;
} Report;

static void clear_picture(void *data) {
    const Picture *picture = data;
    g_free(picture->file);
    g_bytes_unref(picture->svg);
}

/* Draws a chart into the report, unless it has nothing to show. `key` is the swept key, or NULL. */
static void add_picture(Report *report, const Chart *chart, const char *key) {
    g_autoptr(Figure) figure = figure_new();
    const Settings settings = {.of[OPT_KEY].text = key};
    if (report->cannot_draw || interrupted() ||
        !fill_chart(figure, chart, report->runs, chart->measure, &settings) ||
        figure->series->len == 0)
        return;
    if (figure->series->len > MOST_SERIES || figure->panels->len > MOST_PANELS) {
        report->is_crowded = true;
        return;
    }
    Picture picture = {chart->caption,
                       g_strconcat(chart->name, key ? "-" : "", key ? key : "", ".svg", NULL),
                       NULL};
    g_autofree char *path = g_build_filename(report->folder, picture.file, NULL);
    picture.svg = draw_figure(figure, chart->script, path);
    report->cannot_draw = !picture.svg;
    if (picture.svg)
        g_array_append_val(report->document.pictures, picture);
    else
        g_free(picture.file);
}

static bool has_suboptimal_solutions(const Runs *runs) {
    for (guint i = 0; i < runs->groups->len; i++) {
        const SolverOnSet *group = group_at(runs->groups, i);
        for (const Run *run = group->runs; run < group->runs + group->count; run++)
            if (is_solved(run) &&
                cost_ratio(facts_of(group, run->board), run->cost) > 1 + COST_ROUNDING)
                return true;
    }
    return false;
}

static void add_pictures(Report *report) {
    const bool has_quality = has_suboptimal_solutions(report->runs);
    if (has_quality)
        add_picture(report, &tradeoff_chart, NULL);
    const Chart *const charts[] = {&effort_chart, &cactus_chart, &scatter_chart, &memory_chart};
    for (size_t i = 0; i < G_N_ELEMENTS(charts); i++)
        add_picture(report, charts[i], NULL);
    g_autoptr(GPtrArray) keys = swept_keys(report->runs);
    for (guint i = 0; i < keys->len; i++) {
        if (!is_cost_key(keys->pdata[i]))
            add_picture(report, &sweep_chart, keys->pdata[i]);
        if (!is_cost_key(keys->pdata[i]) && has_quality)
            add_picture(report, &quality_chart, keys->pdata[i]);
    }
    if (report->is_crowded)
        g_ptr_array_add(report->runs->notes,
                        g_strdup("plots with too many solvers or sets to read are left out; choose "
                                 "fewer with --solvers or --sets"));
}

static void say_all(const GPtrArray *sentences, const char *kind) {
    for (guint i = 0; i < MIN(sentences->len, MOST_WARNINGS_SAID); i++)
        say("%s: %s", kind, (const char *)sentences->pdata[i]);
    if (sentences->len > MOST_WARNINGS_SAID)
        say("the report has %s more", with_commas(sentences->len - MOST_WARNINGS_SAID).text);
}

static bool write_files(const Report *report) {
    static const struct {
        const char *name;
        void (*append)(GString *text, const Document *document); /* NULL for CSV */
    } files[] = {
        {"solvers.csv", NULL},          {"pairs.csv", NULL},          {"violations.csv", NULL},
        {"coverage.csv", NULL},         {"effort.csv", NULL},         {"quality.csv", NULL},
        {"report.md", append_markdown}, {"report.tex", append_latex}, {"report.html", append_html}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        if (files[i].append)
            files[i].append(text, &report->document);
        else
            append_csv(text, &report->document, files[i].name);
        g_autofree char *path = g_build_filename(report->folder, files[i].name, NULL);
        if (interrupted() || !write_whole_file(path, text->str, text->len))
            return false;
    }
    return true;
}

static void run(const Settings *settings, char **operands) {
    if (!operands[0]) {
        complain(EXIT_BAD_INPUT, "report needs a folder of results or CSV files, as in: %s",
                 report_command.example);
        return;
    }
    const bool one_folder = !operands[1] && g_file_test(operands[0], G_FILE_TEST_IS_DIR);
    g_autofree char *usual = g_build_filename(one_folder ? operands[0] : "", "report", NULL);
    const char *folder = is_set(settings, OPT_OUT) ? settings->of[OPT_OUT].text : usual;
    const char *baseline = settings->of[OPT_BASELINE].text;
    g_autoptr(MergedRows) merged = merged_rows_new();
    g_autoptr(Runs) runs = runs_load(operands, settings, (RunsWanted){.merged = merged});
    if (!runs || !check_baseline(runs, baseline) || !make_folder(folder) ||
        !merged_rows_write(merged, folder))
        return;
    say_all(runs->warnings, "warning");

    g_autofree char *title = g_utf8_make_valid(
        is_set(settings, OPT_TITLE) ? settings->of[OPT_TITLE].text : "Results", -1);
    g_autoptr(GPtrArray) tables = tabulate(runs, baseline);
    g_autoptr(GPtrArray) provenance = tabulate_provenance(runs);
    g_autoptr(GArray) pictures = g_array_new(FALSE, FALSE, sizeof(Picture));
    g_array_set_clear_func(pictures, clear_picture);
    Report report = {runs,
                     folder,
                     {title, runs->warnings, runs->notes, tables, provenance, pictures},
                     false,
                     false};
    add_pictures(&report);
    say_all(runs->notes, "note");
    g_autofree char *page = g_build_filename(folder, "report.html", NULL);
    if (write_files(&report))
        writer_printf(standard_output(), "%s\n", page);
}

const Command report_command = {
    .name = "report",
    .operands = "DIR|CSV...",
    .summary = "Sum up results in tables and plots: HTML, Markdown, LaTeX and CSV",
    .details =
        "It writes to --out, or else to DIR/report, or for several inputs to ./report, and prints\n"
        "the path of the page.\n",
    .example = "slidekit report results",
    .options = (const OptionId[]){OPT_OUT, OPT_TITLE, OPT_SOLVERS, OPT_SETS, OPT_BASELINE, OPT_END},
    .run = run,
};
