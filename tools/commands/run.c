#include "batch/answer.h"
#include "batch/experiment.h"
#include "batch/row.h"
#include "boards/generated.h"
#include "boards/sources.h"
#include "cli/control.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "commands/commands.h"

#include <errno.h>
#include <glib/gstdio.h>

typedef struct {
    const Experiment *experiment;
    Answerer *answerers; /* one for each solver */
    const Section *set;
    Output *output;
    uint64_t rows;
} Batch;

static bool run_instance(const Instance *instance, void *data) {
    Batch *batch = data;
    GString *text = batch->output->text;
    for (guint i = 0; i < batch->experiment->solvers->len; i++) {
        g_autoptr(SlideResult) result = answer(&batch->answerers[i], instance);
        if (result->status == SLIDE_STATUS_INTERRUPTED)
            return false;
        append_row(text, instance, result, SLIDE_NOTATION_BLANK);
        slide_csv_append_text(g_string_append_c(text, ','), batch->set->name);
        slide_csv_append_text(g_string_append_c(text, ','),
                              g_array_index(batch->experiment->solvers, Section, i).name);
        g_string_append(text, ",1\n");
        batch->rows++;
        if (!output_commit(batch->output))
            return false;
    }
    return true;
}

static bool check_set(const Section *set, const char *path) {
    const Settings *settings = &set->settings;
    if (!is_set(settings, OPT_INSTANCES) && size_setting(settings).rows == 0)
        return complain(EXIT_BAD_INPUT, "%s: set '%s' has no boards; give 'instances' or 'size'",
                        path, set->name);
    if (!is_set(settings, OPT_INSTANCES))
        return check_generator(settings);
    for (const OptionId *id = (const OptionId[]){OPT_COUNT, OPT_WALK, OPT_DEPTH, OPT_END}; *id;
         id++)
        if (is_set(settings, *id))
            return complain(EXIT_BAD_INPUT, "%s: set '%s' has both 'instances' and '%s'; keep one",
                            path, set->name, option_table[*id].name);
    return true;
}

static bool prepare(Batch *batch, const char *path) {
    const Experiment *experiment = batch->experiment;
    for (guint i = 0; i < experiment->sets->len; i++)
        if (!check_set(&g_array_index(experiment->sets, Section, i), path))
            return false;
    for (guint i = 0; i < experiment->solvers->len; i++) {
        const Section *solver = &g_array_index(experiment->solvers, Section, i);
        g_autoptr(GError) error = NULL;
        if (!answerer_init(&batch->answerers[i], &solver->settings, &error))
            return complain(EXIT_BAD_INPUT, "%s: solver '%s': %s", path, solver->name,
                            error->message);
    }
    return true;
}

/* Earlier results are moved aside, never overwritten. NULL after a complaint. */
static Output *open_results(const char *folder) {
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        complain(EXIT_SYSTEM, "cannot make the folder %s: %s", folder, g_strerror(errno));
        return NULL;
    }
    g_autofree char *path = g_build_filename(folder, "results.csv", NULL);
    for (guint copy = 1; g_file_test(path, G_FILE_TEST_IS_REGULAR); copy++) {
        g_autofree char *aside = g_strdup_printf("%s.%u", path, copy);
        if (g_file_test(aside, G_FILE_TEST_EXISTS))
            continue;
        if (g_rename(path, aside) != 0) {
            complain(EXIT_SYSTEM, "cannot move %s aside: %s", path, g_strerror(errno));
            return NULL;
        }
        say("the earlier results are now %s", aside);
    }
    return output_open(path);
}

static void run_sets(Batch *batch) {
    Output *output = batch->output;
    append_row_header(output->text);
    g_string_append(output->text, ",set,solver,repetition\n");
    const GArray *sets = batch->experiment->sets;
    for (guint i = 0; i < sets->len && !interrupted() && !output->failed; i++) {
        batch->set = &g_array_index(sets, Section, i);
        const Settings *settings = &batch->set->settings;
        g_autofree char *file = g_strdup(settings->of[OPT_INSTANCES].text);
        if (file)
            read_instances((char *[]){file, NULL}, settings, run_instance, batch);
        else
            generate_instances(settings, run_instance, batch);
    }
    g_autofree char *path = g_strdup(output->name);
    if (output_close(output))
        say("%s rows in %s", with_commas(batch->rows).text, path);
}

static void run(const Settings *settings, char **operands) {
    if (!operands[0] || operands[1] || !is_set(settings, OPT_OUT)) {
        complain(EXIT_BAD_INPUT, "run needs one experiment file and --out DIR, as in: %s",
                 run_command.example);
        return;
    }
    g_autoptr(Experiment) experiment = experiment_load(operands[0]);
    if (!experiment)
        return;
    const guint solvers = experiment->solvers->len;
    for (guint i = 0; i < solvers; i++)
        settings_override(&g_array_index(experiment->solvers, Section, i).settings, settings);

    Batch batch = {.experiment = experiment, .answerers = g_new0(Answerer, solvers)};
    if (prepare(&batch, operands[0]) && (batch.output = open_results(settings->of[OPT_OUT].text)))
        run_sets(&batch);
    for (guint i = 0; i < solvers; i++)
        answerer_clear(&batch.answerers[i]);
    g_free(batch.answerers);
}

const Command run_command = {
    .name = "run",
    .operands = "FILE --out DIR",
    .summary = "Run an experiment file, and write DIR/results.csv",
    .details =
        "The file has an [experiment] section, and any number of [set NAME] and [solver NAME].\n"
        "Its keys are 'instances' (a file of boards) and the options of generate and solve.\n"
        "Limits given here replace the file's.\n",
    .example = "slidekit run experiments/baseline/experiment.ini --out results/baseline",
    .options = (const OptionId[]){OPT_OUT, LIMIT_OPTIONS, OPT_PROGRESS, OPT_END},
    .run = run,
};
