#include "report/load.h"

#include "cli/control.h"
#include "cli/messages.h"
#include "experiment/checksum.h"
#include "experiment/results.h"
#include "plots/input.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef enum {
    INSTANCE,
    BOARD,
    GOAL,
    SET,
    SOLVER,
    REPETITION,
    STATUS,
    COST_MODEL,
    OPTIMAL,
    LENGTH,
    COST,
    LOWER_BOUND,
    GUARANTEE,
    KNOWN_COST,
    FIRST_MEASURE,
    COLUMNS = FIRST_MEASURE + MEASURES,
} InputColumn;

static const char *const column_names[FIRST_MEASURE] = {
    "instance",   "board",   "goal",   "set",  "solver",      "repetition", "status",
    "cost_model", "optimal", "length", "cost", "lower_bound", "guarantee",  "known_cost"};

typedef struct {
    Runs *runs;
    GHashTable *sets, *groups, *instances,
        *models; /* each maps a key's checksum to an array index */
    const PlotRow *row;
    const char *path; /* of the file whose columns `column` locates */
    int column[COLUMNS];
} Loader;

/* NULL for the counter, if none is wanted. */
static const char *name_of(const Loader *loader, InputColumn column) {
    if (column < FIRST_MEASURE)
        return column_names[column];
    const Measure measure = (Measure)(column - FIRST_MEASURE);
    return measure == MEASURE_COUNTER ? loader->runs->counter.label
                                      : all_options[OPT_MEASURE].choice(measure);
}

static const char *field(const Loader *loader, InputColumn column) {
    return slide_csv_field(loader->row->csv, loader->column[column]);
}

/* A counter may be a real number. slidekit writes one with a decimal point and no trailing zero, so
 * 1.125 has a fraction, while 1.500 and 1,125 may be a spreadsheet's thousands. */
static bool has_fraction(const char *text) {
    const char *separator = strpbrk(text, ".,");
    return separator && (strlen(separator) != strlen(".000") ||
                         (*separator == '.' && !g_str_has_suffix(text, "0")));
}

static bool read_number(const Loader *loader, InputColumn column, double if_empty, double *number) {
    const char *text = field(loader, column);
    *number = if_empty;
    if (!*text)
        return true;
    const bool fractional = (column >= COST && column <= KNOWN_COST) ||
                            column == FIRST_MEASURE + MEASURE_SECONDS ||
                            (column == FIRST_MEASURE + MEASURE_COUNTER && has_fraction(text));
    return parse_number_field(loader->row, name_of(loader, column), fractional, text, number);
}

/* Finds the index of a key in `array`. Returns true if the key is new; the caller must then append
 * its item. */
static bool look_up(GHashTable *indices, uint64_t key, const GArray *array, uint32_t *index) {
    void *pointer =
        (void *)(uintptr_t)key; // NOLINT(performance-no-int-to-ptr): how GLib keeps numbers
    const uint32_t found = GPOINTER_TO_UINT(g_hash_table_lookup(indices, pointer));
    *index = found ? found - 1 : array->len;
    if (!found)
        g_hash_table_insert(indices, pointer,
                            GUINT_TO_POINTER(*index + 1)); // NOLINT(performance-no-int-to-ptr)
    return !found;
}

static uint64_t with_text(uint64_t key, const char *text) {
    return checksum(key, text, strlen(text) + 1);
}

static const char *keep(const Loader *loader, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_string_chunk_insert(loader->runs->strings, valid);
}

/* Finds or adds the row's set, group and instance. An instance is known by its board as well as its
 * id, so that runs on different boards are never paired. */
static void identify(const Loader *loader, Run *run) {
    Runs *runs = loader->runs;
    g_autofree char *size = *field(loader, SET) ? NULL : size_label(row_size(loader->row));

    const char *set_name = size ? size : field(loader, SET);
    const char *solver =
        loader->column[SOLVER] >= 0 ? field(loader, SOLVER) : row_text(loader->row, "algorithm");
    solver = *solver ? solver : loader->path;
    const NumberText line = in_digits(slide_csv_line(loader->row->csv));
    const char *id = loader->column[INSTANCE] < 0 ? line.text : field(loader, INSTANCE);

    const uint64_t key = with_text(0, set_name);
    uint32_t set = 0;
    if (look_up(loader->sets, key, runs->sets, &set))
        g_array_append_vals(runs->sets, &(RunSet){.name = keep(loader, set_name)}, 1);
    RunSet *own = &g_array_index(runs->sets, RunSet, set);
    if (look_up(loader->groups, with_text(key, solver), runs->groups, &run->group)) {
        g_array_append_vals(runs->groups,
                            &(SolverOnSet){.set = set, .solver = keep(loader, solver)}, 1);
        own->solvers++;
    }
    if (look_up(loader->instances,
                with_text(with_text(with_text(key, id), field(loader, BOARD)), field(loader, GOAL)),
                runs->instances, &run->instance)) {
        g_array_append_vals(runs->instances, &(RunInstance){.id = keep(loader, id), .set = set}, 1);
        own->instances++;
    }
}

static bool complain_of_field(const Loader *loader, InputColumn column) {
    return complain(EXIT_BAD_INPUT, "%s: line %" PRIu64 ": '%.40s' is not valid in column '%s'",
                    loader->path, slide_csv_line(loader->row->csv), field(loader, column),
                    name_of(loader, column));
}

static bool read_words(const Loader *loader, Run *run) {
    const char *status =
        loader->column[STATUS] >= 0
            ? field(loader, STATUS)
            : slide_status_name(*field(loader, LENGTH) ? SLIDE_STATUS_SOLVED : SLIDE_STATUS_FAILED);
    while (g_ascii_strcasecmp(slide_status_name(run->status), status) != 0)
        if (run->status++ == SLIDE_STATUS_FAILED)
            return complain_of_field(loader, STATUS);
    if (loader->column[SOLVER] >= 0 && !*field(loader, SOLVER)) /* the row is cut short */
        return complain_of_field(loader, SOLVER);
    SlideCost model = SLIDE_COST_UNIT;
    if (*field(loader, COST_MODEL) && !slide_cost_parse(field(loader, COST_MODEL), &model, NULL))
        return complain_of_field(loader, COST_MODEL);
    if (look_up(loader->models, model, loader->runs->models, &run->model))
        g_array_append_val(loader->runs->models, model);
    /* Spreadsheets translate "true" as WAHR, VRAI, VERDADERO or VERO. */
    const char *optimal = field(loader, OPTIMAL);
    run->optimal = *optimal && strchr("tTwWvV1", *optimal);
    return run->status != SLIDE_STATUS_SOLVED || *field(loader, LENGTH) ||
           complain_of_field(loader, LENGTH);
}

static bool add_row(const PlotRow *row, void *data) {
    Loader *loader = data;
    loader->row = row;
    for (InputColumn column = INSTANCE; loader->path != row->path && column < COLUMNS; column++)
        loader->column[column] =
            name_of(loader, column) ? slide_csv_column(row->csv, name_of(loader, column)) : -1;
    loader->path = row->path;

    Run run = {0};
    double repetition = 1;
    if (!read_words(loader, &run) || !read_number(loader, REPETITION, 1, &repetition) ||
        !read_number(loader, LENGTH, 0, &run.length) ||
        !read_number(loader, COST, run.length, &run.cost) ||
        !read_number(loader, LOWER_BOUND, 0, &run.lower_bound) ||
        !read_number(loader, GUARANTEE, INFINITY, &run.guarantee) ||
        !read_number(loader, KNOWN_COST, -1, &run.known_cost))
        return false;
    for (uint32_t measure = 0; measure < MEASURES; measure++)
        if (!read_number(loader, (InputColumn)(FIRST_MEASURE + measure), -1, &run.measure[measure]))
            return false;
    run.repetition = (uint32_t)MIN(repetition, UINT32_MAX);
    identify(loader, &run);
    g_array_append_val(loader->runs->runs, run);
    return !interrupted();
}

bool load_rows(Runs *runs, char **paths) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (char **path = paths; *path; path++) {
        const bool folder = g_file_test(*path, G_FILE_TEST_IS_DIR);
        g_ptr_array_add(files,
                        folder ? g_build_filename(*path, RESULTS_NAME, NULL) : g_strdup(*path));
        if (folder && !g_file_test(files->pdata[files->len - 1], G_FILE_TEST_EXISTS))
            return complain(EXIT_BAD_INPUT,
                            "%s has no " RESULTS_NAME "; slidekit run writes it when it ends",
                            *path);
    }
    g_ptr_array_add(files, NULL);
    g_autoptr(GHashTable) sets = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) instances = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) models = g_hash_table_new(NULL, NULL);
    Loader loader = {
        .runs = runs, .models = models, .sets = sets, .groups = groups, .instances = instances};
    return read_rows((char **)files->pdata, (const char *const[]){"length", "generated", NULL},
                     add_row, &loader);
}
