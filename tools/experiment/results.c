#include "experiment/results.h"

#include "batch/row.h"
#include "cli/messages.h"
#include "experiment/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

enum { MOST_DISAGREEMENTS_SHOWN = 20 };

/* Costs are written to nine decimals. */
#define COST_TOLERANCE 1e-8

static void append_header(GString *text) {
    append_row_header(text);
    g_string_append(text, ",set,solver,repetition\n");
}

static bool has_our_header(const char *path) {
    g_autoptr(GString) header = g_string_new(NULL);
    append_header(header);
    g_autofree char *found = g_malloc0(header->len + 1);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    const bool same =
        file >= 0 && read(file, found, header->len) > 0 && strcmp(found, header->str) == 0;
    if (file >= 0)
        close(file);
    return same;
}

bool protect_results(const char *folder, bool folder_is_new) {
    g_autofree char *path = g_build_filename(folder, RESULTS_NAME, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || (!folder_is_new && has_our_header(path)))
        return true;
    for (guint copy = 1;; copy++) {
        g_autofree char *aside = g_strdup_printf("%s.%u", path, copy);
        if (g_file_test(aside, G_FILE_TEST_EXISTS))
            continue;
        if (rename(path, aside) != 0)
            return complain(EXIT_SYSTEM, "cannot move %s aside: %s", path, g_strerror(errno));
        say("%s is not as this run would have left it, and is now %s", path, aside);
        return true;
    }
}

/* Where a row is in the journal. These are kept in a file, by row, so that memory stays flat. */
typedef struct {
    uint64_t offset, bytes;
} Place;

/* The first claim about an instance's optimal cost. */
typedef struct {
    const char *solver; /* NULL for the instance file */
    double cost;        /* -1 if there is none yet */
} Claim;

typedef struct {
    const Plan *plan;
    FILE *index;
    int journal;
    Output *output;
    GString *line;
    bool broken;
    uint64_t rows, foreign, disagreements;
    uint64_t by_status[SLIDE_STATUS_FAILED + 1];
} Writer;

static void note_place(const Entry *entry, off_t offset, size_t bytes, void *data) {
    Writer *writer = data;
    const uint64_t row = plan_row_of(writer->plan, entry);
    const Place place = {(uint64_t)offset, bytes};
    if (row == NO_ROW)
        writer->foreign++;
    else if (!writer->broken && pwrite(fileno(writer->index), &place, sizeof place,
                                       (off_t)(row * sizeof place)) != sizeof place)
        writer->broken = !complain_of_write(writer->output->name);
}

/* False if the next row is not done. */
static bool fetch_entry(Writer *writer, Entry *entry) {
    Place place = {0};
    if (fread(&place, sizeof place, 1, writer->index) != 1 || place.bytes == 0)
        return false;
    GString *line = g_string_set_size(writer->line, place.bytes);
    if (pread(writer->journal, line->str, line->len, (off_t)place.offset) == (gssize)line->len &&
        entry_parse(line->str, line->len, entry))
        return true;
    writer->broken = !complain(EXIT_SYSTEM, "cannot read the journal back");
    return false;
}

static void cross_check(Writer *writer, guint set, const Parcel *parcel, const Entry *entry,
                        Claim *claims) {
    const Experiment *experiment = writer->plan->experiment;
    const Variant *solver =
        variant_at(experiment->solvers, (guint)writer->plan->solver_by_number[entry->solver]);
    const SlideCost model = cost_setting(&solver->settings);
    Claim *claim = &claims[model];
    const bool unsolvable = entry->status == SLIDE_STATUS_UNSOLVABLE;
    if (claim->cost < 0)
        *claim = (Claim){solver->name, entry->cost};
    else if ((unsolvable ||
              (entry->cost >= 0 && fabs(entry->cost - claim->cost) > COST_TOLERANCE)) &&
             writer->disagreements++ < MOST_DISAGREEMENTS_SHOWN)
        complain(EXIT_CHECK_FAILED,
                 "set '%s', board %s, %s cost: '%s' gives %s, but %s%s%s gives %s",
                 variant_at(experiment->sets, set)->name, parcel_id(parcel), slide_cost_name(model),
                 solver->name, unsolvable ? "unsolvable" : as_decimal(entry->cost).text,
                 claim->solver ? "'" : "", claim->solver ? claim->solver : "the instance file",
                 claim->solver ? "'" : "", as_decimal(claim->cost).text);
}

static void write_instance(Writer *writer, guint set, const Parcel *parcel) {
    Claim claims[COST_MODELS];
    for (SlideCost model = SLIDE_COST_UNIT; model < COST_MODELS; model++)
        claims[model] = (Claim){
            NULL, model == SLIDE_COST_UNIT && parcel->has_length ? (double)parcel->length : -1};
    for (uint32_t left = plan_rows_per_instance(writer->plan); left > 0 && !writer->broken;
         left--) {
        Entry entry;
        if (!fetch_entry(writer, &entry))
            continue;
        entry_append_row(writer->output->text, &entry);
        cross_check(writer, set, parcel, &entry, claims);
        writer->rows++;
        writer->by_status[MIN(entry.status, SLIDE_STATUS_FAILED)]++;
    }
    writer->broken |= !output_commit(writer->output);
}

static bool write_rows(Writer *writer, const char *journal) {
    const Plan *plan = writer->plan;
    if (!journal_scan(journal, note_place, writer))
        return false;
    append_header(writer->output->text);
    for (guint set = 0; set < plan->experiment->sets->len; set++) {
        spool_rewind(plan->spool, set);
        for (uint64_t position = 0; position < plan->spool->sets[set].count && !writer->broken;
             position++) {
            const Parcel *parcel = spool_read(plan->spool);
            if (plan_row(plan, set, 0, 0, position) != NO_ROW)
                write_instance(writer, set, parcel);
        }
    }
    return !writer->broken && output_flush(writer->output) &&
           (fsync(writer->output->file) == 0 || complain_of_write(writer->output->name));
}

static void sum_up(const Writer *writer, const char *path) {
    g_autoptr(GString) counts = g_string_new(NULL);
    for (SlideStatus status = SLIDE_STATUS_SOLVED; status <= SLIDE_STATUS_FAILED; status++) {
        if (writer->by_status[status] == 0)
            continue;
        g_string_append_printf(counts, "%s %s %s", counts->len ? "," : ":",
                               with_commas(writer->by_status[status]).text,
                               slide_status_name(status));
        if (exit_status_for(status) != EXIT_LIMIT)
            raise_exit_status(exit_status_for(status));
    }
    if (writer->foreign > 0)
        say("%s rows that the experiment no longer asks for stay in the journal, until a run names "
            "their solvers and sets again",
            with_commas(writer->foreign).text);
    if (writer->disagreements > MOST_DISAGREEMENTS_SHOWN)
        say("%s rows disagree in all", with_commas(writer->disagreements).text);
    const uint64_t missing = plan_rows(writer->plan) - writer->rows;
    say("%s row%s in %s%s", with_commas(writer->rows).text, plural(writer->rows), path,
        counts->str);
    if (missing > 0)
        say("the same command will do the other %s", with_commas(missing).text);
}

void write_results(const Plan *plan, const char *folder) {
    g_autofree char *path = g_build_filename(folder, RESULTS_NAME, NULL);
    g_autofree char *draft = g_strconcat(path, ".part", NULL);
    g_autofree char *index = g_strconcat(path, ".index", NULL);
    g_autofree char *journal = g_build_filename(folder, JOURNAL_NAME, NULL);
    g_autoptr(GString) line = g_string_new(NULL);
    Writer writer = {.plan = plan, .index = fopen(index, "w+e"), .line = line};
    if (!writer.index) {
        complain_of_write(index);
        return;
    }
    unlink(index);
    writer.journal = open(journal, O_RDONLY | O_CLOEXEC);
    writer.output = output_open(draft);
    const bool written = writer.output && write_rows(&writer, journal);
    if (writer.output && output_close(writer.output) && written &&
        (rename(draft, path) == 0 || complain_of_write(path)))
        sum_up(&writer, path);
    else
        unlink(draft);
    fclose(writer.index);
    if (writer.journal >= 0)
        close(writer.journal);
}
