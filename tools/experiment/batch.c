#include "experiment/batch.h"

#include "cli/control.h"
#include "cli/folder.h"
#include "cli/messages.h"
#include "experiment/journal.h"
#include "experiment/results.h"
#include "experiment/schedule.h"

#include <unistd.h>

enum { BAR_WIDTH = 20 };

typedef struct {
    const Settings *settings;
    Staffing staffing;
    CrewFunc crew;
    void *crew_data;
    Plan *plan;
    Usage usage;
    bool strays; /* the journal has rows that the record knows nothing of */
    Schedule schedule;
    Journal journal;

    gint64 started;
    uint64_t done_at_start, failed, limited;
} Batch;

static void note_earlier_row(const Entry *entry, off_t offset G_GNUC_UNUSED,
                             size_t bytes G_GNUC_UNUSED, void *data) {
    Batch *batch = data;
    const Record *record = batch->plan->record;
    if (record->is_new || entry->set > record->sets || entry->solver > record->solvers) {
        batch->strays = true;
        return;
    }
    batch->usage.set[entry->set] = batch->usage.solver[entry->solver] = true;
    const uint64_t row = plan_row_of(batch->plan, entry);
    if (row != NO_ROW &&
        (entry->status != SLIDE_STATUS_FAILED || !is_set(batch->settings, OPT_RETRY)))
        plan_mark_done(batch->plan, row);
}

static bool resume(Batch *batch, Record *record, const char *journal) {
    g_autofree bool *sets = g_new0(bool, (size_t)record->sets + 1);
    g_autofree bool *solvers = g_new0(bool, (size_t)record->solvers + 1);
    const Plan *plan = batch->plan;
    batch->usage = (Usage){sets, solvers};
    if (!journal_scan(journal, note_earlier_row, batch))
        return false;
    if (batch->strays)
        return complain(EXIT_BAD_INPUT,
                        "%s has rows that %s does not explain; choose another --out", journal,
                        record->path);
    return record_update(record, plan->experiment, plan->spool, plan->shard, batch->usage);
}

static void list_work(const Plan *plan) {
    const Experiment *experiment = plan->experiment;
    Output *output = standard_output();
    for (guint i = 0; i < experiment->sets->len; i++) {
        const Variant *set = variant_at(experiment->sets, i);
        const uint64_t boards =
            (plan->first_row[i + 1] - plan->first_row[i]) / plan_rows_per_instance(plan);
        g_autofree char *settings = describe_variant(set, set_keys);
        output_printf(output, "set %s: %s board%s; %s\n", set->name, with_commas(boards).text,
                      plural(boards), settings);
    }
    for (guint i = 0; i < experiment->solvers->len; i++) {
        const Variant *solver = variant_at(experiment->solvers, i);
        g_autofree char *settings = describe_variant(solver, solver_keys);
        output_printf(output, "solver %s: %u repetition%s; %s\n", solver->name,
                      repetitions_of(solver), plural(repetitions_of(solver)),
                      *settings ? settings : "the defaults");
    }
    output_printf(output, "%s row%s, %s to do\n", with_commas(plan_rows(plan)).text,
                  plural(plan_rows(plan)), with_commas(plan_rows(plan) - plan->done_count).text);
}

static void show_bar(const Batch *batch) {
    const uint64_t done = batch->plan->done_count;
    const uint64_t rows = plan_rows(batch->plan);
    g_autoptr(GString) line = g_string_new("[");
    for (uint64_t i = 0; i < BAR_WIDTH; i++)
        g_string_append_c(line, (i + 1) * rows <= done * BAR_WIDTH ? '#' : '.');
    g_string_append_printf(line, "] %s/%s rows", with_commas(done).text, with_commas(rows).text);
    if (batch->limited > 0)
        g_string_append_printf(line, ", %s at a limit", with_commas(batch->limited).text);
    if (batch->failed > 0)
        g_string_append_printf(line, ", %s failed", with_commas(batch->failed).text);
    if (done > batch->done_at_start) {
        const double spent = (double)(g_get_monotonic_time() - batch->started) / G_USEC_PER_SEC;
        const double left = spent * (double)(rows - done) / (double)(done - batch->done_at_start);
        g_string_append_printf(line, ", about %.0f %s left",
                               left < 100    ? left
                               : left < 6000 ? left / 60
                                             : left / 3600,
                               left < 100    ? "s"
                               : left < 6000 ? "min"
                                             : "h");
    }
    show_progress(line->str);
}

static Task *take(void *data) {
    return schedule_take(&((Batch *)data)->schedule);
}

static void hand_back(void *data, Task *task, uint32_t finished) {
    schedule_hand_back(&((Batch *)data)->schedule, task, finished);
}

static void deliver(void *data, const char *line, size_t bytes) {
    Batch *batch = data;
    Entry entry;
    const uint64_t row =
        entry_parse(line, bytes, &entry) ? plan_row_of(batch->plan, &entry) : NO_ROW;
    if (row == NO_ROW) {
        complain(EXIT_SYSTEM, "a worker sent a damaged row");
        return;
    }
    g_string_append_len(batch->journal.output->text, line, (gssize)bytes);
    plan_mark_done(batch->plan, row);
    batch->failed += entry.status == SLIDE_STATUS_FAILED;
    batch->limited += exit_status_for(entry.status) == EXIT_LIMIT;
}

static bool tick(void *data) {
    Batch *batch = data;
    if (is_progress_due() && is_progress_wanted(batch->settings))
        show_bar(batch);
    return journal_flush(&batch->journal);
}

/* Returns whether all that was finished is in the journal. */
static bool work(Batch *batch, const char *journal) {
    const Plan *plan = batch->plan;
    if (plan->done_count > 0)
        say("%s of %s rows are already done", with_commas(plan->done_count).text,
            with_commas(plan_rows(plan)).text);
    if (!journal_open(&batch->journal, journal))
        return false;
    batch->schedule.plan = plan;
    batch->started = g_get_monotonic_time();
    batch->done_at_start = plan->done_count;
    const Dispatcher dispatcher = {take, hand_back, deliver, tick, batch, false};
    if (batch->crew)
        batch->crew(plan->experiment, batch->staffing, &dispatcher, batch->crew_data);
    else
        run_crew(plan->experiment, batch->staffing, &dispatcher);
    schedule_clear(&batch->schedule);
    return journal_close(&batch->journal);
}

static void run_in_folder(Batch *batch, const Experiment *experiment, Spool *spool) {
    const Settings *settings = batch->settings;
    const char *folder = settings->of[OPT_OUT].text; /* a dry run may have none */
    g_autoptr(Record) record = record_open(folder, experiment);
    if (!record)
        return;
    const Shard shard = is_set(settings, OPT_SHARD) ? settings->of[OPT_SHARD].shard : (Shard){0, 1};
    g_autoptr(Plan) plan = plan_new(experiment, spool, record, shard);
    g_autofree char *journal = folder ? g_build_filename(folder, JOURNAL_NAME, NULL) : NULL;
    batch->plan = plan;
    if (folder && !resume(batch, record, journal))
        return;
    if (is_set(settings, OPT_DRY_RUN))
        list_work(plan);
    else if (protect_results(folder, !g_file_test(journal, G_FILE_TEST_EXISTS)) &&
             record_save(record, batch->staffing.jobs) && work(batch, journal))
        write_results(plan, folder);
}

void run_batch(const Experiment *experiment, const Settings *settings, Staffing staffing,
               CrewFunc crew, void *crew_data) {
    Batch batch = {
        .settings = settings, .staffing = staffing, .crew = crew, .crew_data = crew_data};
    g_autoptr(Spool) spool = spool_new(experiment);
    const bool dry = is_set(settings, OPT_DRY_RUN);
    const int lock = spool && !dry ? lock_folder(settings->of[OPT_OUT].text) : -1;
    if (spool && (dry || lock >= 0))
        run_in_folder(&batch, experiment, spool);
    if (lock >= 0)
        close(lock);
}

Experiment *experiment_from_command(const Command *command, const Settings *settings,
                                    char **operands) {
    if ((!operands[0] || !operands[1]) &&
        (is_set(settings, OPT_OUT) || is_set(settings, OPT_DRY_RUN)))
        return experiment_load(operands[0], settings);
    complain(EXIT_BAD_INPUT, "run needs --out DIR, and one experiment file or none, as in: %s",
             command->example);
    return NULL;
}
