/* Any bytes as results, through to a report's tables and plot data; and as a journal. */
#include "cli/messages.h"
#include "experiment/journal.h"
#include "report/charts.h"
#include "report/formats.h"
#include "report/tables.h"
#include "scratch.h"
#include "target.h"

static void check_line(const JournalLine *journal_line, off_t offset G_GNUC_UNUSED, size_t bytes,
                       void *data G_GNUC_UNUSED) {
    g_assert_true(journal_line->trace.bytes + journal_line->row.bytes < bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    mute_messages();
    g_autofree char *path = g_strdup(fuzz_file("results.csv", data, size));
    g_assert_true(journal_scan(path, check_line, NULL));
    g_autoptr(Runs) runs = runs_load((char *[]){path, NULL}, &(Settings){0}, (RunsWanted){0});
    if (!runs)
        return 0;

    g_autoptr(GPtrArray) tables = tabulate(runs, NULL);
    g_autoptr(GArray) pictures = g_array_new(FALSE, FALSE, sizeof(Picture));
    const Document document = {"", runs->warnings, runs->notes, tables, tables, pictures};
    g_autoptr(GString) text = g_string_new(NULL);
    append_html(text, &document);
    g_assert_null(strstr(text->str, "<script"));
    append_markdown(text, &document);
    append_latex(text, &document);
    append_csv(text, &document, "effort.csv");
    g_assert_true(g_utf8_validate(text->str, -1, NULL));

    const Chart *const charts[] = {&effort_chart, &cactus_chart, &scatter_chart, &sweep_chart,
                                   &quality_chart};
    for (size_t i = 0; i < G_N_ELEMENTS(charts); i++) {
        g_autoptr(Figure) figure = figure_new();
        if (charts[i]->fill(figure, runs, charts[i]->measure, &(const Settings){0}))
            g_free(figure_data(figure));
    }
    return 0;
}
