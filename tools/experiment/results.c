#include "experiment/results.h"

#include "cli/messages.h"
#include "experiment/column_map.h"
#include "experiment/cross_check.h"
#include "experiment/journal.h"
#include "experiment/ordered_journal.h"
#include "output/trace.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define RUN_TRACE_HEADER TRACE_HEADER ",set,solver,repetition"

/* Without its line end; empty if the file cannot be read. Free it with g_free(). */
static char *read_first_line(const char *path) {
    FILE *file = fopen(path, "re");
    char *line = NULL;
    size_t capacity = 0;
    const bool read = file && getline(&line, &capacity, file) > 0;
    char *copy = read ? g_strndup(line, strcspn(line, "\n")) : g_strdup("");
    free(line);
    if (file)
        fclose(file);
    return copy;
}

/* Runs of format 1 wrote no trace. */
static bool is_own_trace_header(const Manifest *manifest, const char *header) {
    return manifest->stored_format > 1 && g_str_equal(header, RUN_TRACE_HEADER);
}

static bool protect_file(const Manifest *manifest, const char *folder, const char *name,
                         bool (*is_own_header)(const Manifest *manifest, const char *header)) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    g_autofree char *journal = g_build_filename(folder, JOURNAL_NAME, NULL);
    g_autofree char *header = read_first_line(path);
    if (g_file_test(journal, G_FILE_TEST_EXISTS) && is_own_header(manifest, header))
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

bool protect_foreign_files(const Manifest *manifest, const char *folder) {
    return protect_file(manifest, folder, RESULTS_NAME, manifest_explains_header) &&
           protect_file(manifest, folder, TRACE_NAME, is_own_trace_header);
}

/* The two files while they are being written, and what the summary needs. */
typedef struct {
    const RowIndex *row_index;
    OrderedJournal *journal;
    ColumnMap *columns;
    CrossCheck *check;
    Writer *results, *trace;
    GString *trace_start, *trace_end; /* the fields before and after each point of a row's trace */
    uint64_t rows;
    GArray *by_status; /* uint64_t: the rows with each status */
} ResultFiles;

static void append_trace(const ResultFiles *files, guint set, const PackedInstance *board,
                         const JournalLine *line) {
    const Experiment *experiment = files->row_index->experiment;
    const guint solver = (guint)files->row_index->solver_by_number[line->solver];
    GString *start = g_string_truncate(files->trace_start, 0);
    slide_csv_append_text(start, packed_instance_id(board));
    g_string_append_c(start, ',');
    GString *end = g_string_truncate(files->trace_end, 0);
    slide_csv_append_text(g_string_append_c(end, ','),
                          named_settings_at(experiment->sets, set)->name);
    slide_csv_append_text(g_string_append_c(end, ','),
                          named_settings_at(experiment->solvers, solver)->name);
    append_digits(g_string_append_c(end, ','), line->repetition + 1);
    g_string_append_c(end, '\n');

    GString *text = files->trace->text;
    for (size_t done = 0, bytes = 0; done < line->trace.bytes; done += bytes + 1) {
        const char *point = line->trace.start + done;
        const char *separator = memchr(point, TRACE_SEPARATOR, line->trace.bytes - done);
        bytes = separator ? (size_t)(separator - point) : line->trace.bytes - done;
        append_bytes(text, start->str, start->len);
        append_bytes(text, point, bytes);
        append_bytes(text, end->str, end->len);
    }
}

static void count_row(ResultFiles *files, SlideStatus status) {
    const guint index = MIN(status, SLIDE_STATUS_FAILED); /* a later release may know more */
    if (index >= files->by_status->len)
        g_array_set_size(files->by_status, index + 1);
    g_array_index(files->by_status, uint64_t, index)++;
    files->rows++;
}

/* Writes the rows of one board, which have consecutive numbers. False after a complaint. */
static bool write_board(ResultFiles *files, guint set, const PackedInstance *board,
                        uint64_t first_row) {
    for (uint32_t i = 0; i < rows_per_instance(files->row_index); i++) {
        JournalLine line;
        if (!ordered_journal_fetch(files->journal, first_row + i, &line))
            continue;
        column_map_append_row(files->results->text, files->columns, &line);
        append_trace(files, set, board, &line);
        cross_check_add_row(files->check, &line);
        count_row(files, line.status);
        if (!writer_flush_if_full(files->results) || !writer_flush_if_full(files->trace))
            return false;
    }
    cross_check_board(files->check, set, board);
    return !files->journal->failed;
}

static bool write_rows(ResultFiles *files) {
    const RowIndex *row_index = files->row_index;
    column_map_append_header(files->results->text, files->columns);
    g_string_append(files->trace->text, RUN_TRACE_HEADER "\n");
    for (guint set = 0; set < row_index->experiment->sets->len; set++) {
        instance_store_rewind(row_index->store, set);
        for (uint64_t instance_index = 0; instance_index < row_index->store->sets[set].count;
             instance_index++) {
            const PackedInstance *board = instance_store_read(row_index->store);
            const uint64_t first_row = row_number_of(row_index, set, 0, 0, instance_index);
            if (first_row != NO_ROW && !write_board(files, set, board, first_row))
                return false;
        }
    }
    return true;
}

static void print_summary(const ResultFiles *files, const char *folder) {
    g_autoptr(GString) counts = g_string_new(NULL);
    for (guint i = 0; i < files->by_status->len; i++) {
        const SlideStatus status = (SlideStatus)i;
        const uint64_t count = g_array_index(files->by_status, uint64_t, i);
        if (count == 0)
            continue;
        g_string_append_printf(counts, "%s %s %s", counts->len ? "," : ":", with_commas(count).text,
                               slide_status_name(status));
        if (exit_status_for(status) != EXIT_LIMIT)
            raise_exit_status(exit_status_for(status));
    }
    if (files->journal->unwanted > 0)
        say("%s rows that the experiment no longer asks for stay in the journal, until a run names "
            "their solvers and sets again",
            with_commas(files->journal->unwanted).text);
    cross_check_finish(files->check);
    g_autofree char *path = g_build_filename(folder, RESULTS_NAME, NULL);
    say("%s row%s in %s%s", with_commas(files->rows).text, plural(files->rows), path, counts->str);
    const uint64_t missing = count_rows(files->row_index) - files->rows;
    if (missing > 0)
        say("the same command will do the other %s", with_commas(missing).text);
}

#define TEMPORARY_SUFFIX ".part"

/* Opens the file that will replace `name` once it is whole. NULL after a complaint. */
static Writer *open_replacement(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *temporary = g_strconcat(path, TEMPORARY_SUFFIX, NULL);
    return writer_open(temporary);
}

/* Closes a replacement, which may be NULL. Puts it in its place if it is `whole`, and else removes
 * it. Returns whether it is in place. */
static bool close_replacement(Writer *writer, bool whole) {
    if (!writer)
        return false;
    g_autofree char *temporary = g_strdup(writer->name);
    g_autofree char *path = g_strndup(temporary, strlen(temporary) - strlen(TEMPORARY_SUFFIX));
    if (!whole)
        g_string_truncate(writer->text, 0);
    const bool synced =
        whole && writer_flush(writer) && (fsync(writer->file) == 0 || complain_of_write(temporary));
    if (writer_close(writer) && synced && (rename(temporary, path) == 0 || complain_of_write(path)))
        return true;
    unlink(temporary);
    return false;
}

void write_results(const RowIndex *row_index, const char *folder) {
    g_auto(OrderedJournal) journal = {0};
    if (!ordered_journal_open(&journal, row_index, folder))
        return;
    g_autoptr(ColumnMap) columns = column_map_new(row_index->manifest, journal.schema_in_use);
    g_autoptr(CrossCheck) check = cross_check_new(row_index);
    g_autoptr(GString) trace_start = g_string_new(NULL);
    g_autoptr(GString) trace_end = g_string_new(NULL);
    g_autoptr(GArray) by_status = g_array_new(FALSE, TRUE, sizeof(uint64_t));
    ResultFiles files = {.row_index = row_index,
                         .journal = &journal,
                         .columns = columns,
                         .check = check,
                         .results = open_replacement(folder, RESULTS_NAME),
                         .trace = open_replacement(folder, TRACE_NAME),
                         .trace_start = trace_start,
                         .trace_end = trace_end,
                         .by_status = by_status};
    const bool whole = files.results && files.trace && write_rows(&files);
    if (close_replacement(files.trace, close_replacement(files.results, whole)))
        print_summary(&files, folder);
}
