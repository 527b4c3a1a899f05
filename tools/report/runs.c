#include "report/runs.h"

#include "cli/messages.h"
#include "experiment/guarantees.h"
#include "report/load.h"
#include "report/manifests.h"

#include <math.h>

enum { MOST_NAMED = 8 };

const MeasureInfo *measure_info(const Runs *runs, Measure measure) {
    static const MeasureInfo standard[STANDARD_MEASURES] = {
        [MEASURE_GENERATED] = {"Nodes generated", 1},
        [MEASURE_EXPANDED] = {"Nodes expanded", 1},
        [MEASURE_SECONDS] = {"Seconds of search", 1e-9},
        [MEASURE_MEMORY] = {"Peak bytes", 1}};
    return measure == MEASURE_COUNTER ? &runs->counter : &standard[measure];
}

static int compare_runs(const void *left, const void *right) {
    const Run *a = left;
    const Run *b = right;
    if (a->group != b->group)
        return a->group > b->group ? 1 : -1;
    if (a->instance != b->instance)
        return a->instance > b->instance ? 1 : -1;
    return (a->repetition > b->repetition) - (a->repetition < b->repetition);
}

/* Collects the rows of a group that have the same fault, for one warning. */
typedef struct {
    uint64_t count, boards;
    GString *ids;
} Warning;

static void note_rows(Warning *warning, const char *id, uint64_t rows) {
    if (rows > 0 && warning->boards++ <= MOST_NAMED)
        g_string_append_printf(warning->ids, "%s%s", warning->ids->len ? ", " : "",
                               warning->boards > MOST_NAMED ? "and more" : id);
    warning->count += rows;
}

static void add_warning(Runs *runs, const SolverOnSet *group, const Warning *warning,
                        const char *kind) {
    if (warning->count > 0)
        g_ptr_array_add(
            runs->warnings,
            g_strdup_printf("solver '%s' on set '%s' has %s %s row%s: board%s %s", group->solver,
                            set_of(runs, group)->name, with_commas(warning->count).text, kind,
                            plural(warning->count), plural(warning->boards), warning->ids->str));
    g_string_free(warning->ids, TRUE);
}

/* Averages the rows of one instance into `*merged`. Returns the number of distinct repetitions. */
static uint32_t merge(const Run *first, const Run *end, Run *merged) {
    Run mean = *first;
    uint32_t count = 1;
    for (const Run *run = first + 1; run < end; run++) {
        if (run->repetition == run[-1].repetition)
            continue;
        count++;
        mean.status = MAX(mean.status, run->status);
        mean.optimal &= run->optimal;
        mean.length += (run->length - mean.length) / count;
        mean.cost += (run->cost - mean.cost) / count;
        for (uint32_t i = 0; i < MEASURES; i++)
            mean.measure[i] = MIN(run->measure[i], mean.measure[i]) < 0
                                  ? -1
                                  : mean.measure[i] + (run->measure[i] - mean.measure[i]) / count;
    }
    *merged = mean;
    return count;
}

static void note_solution(Runs *runs, const Run *run) {
    RunInstance *instance = &g_array_index(runs->instances, RunInstance, run->instance);
    if (run->status != SLIDE_STATUS_SOLVED)
        return;
    instance->least_length =
        instance->solved_by++ == 0 ? run->length : MIN(instance->least_length, run->length);
    *least_cost_of(runs, run) = MIN(*least_cost_of(runs, run), run->cost);
}

/* Merges a group's rows in place, to one Run an instance, and warns of missing and doubled rows. */
static void merge_repetitions(Runs *runs, SolverOnSet *group, Run *rows, const Run *end) {
    uint32_t repetitions = 1;
    for (const Run *row = rows; row < end; row++)
        repetitions = MAX(repetitions, row->repetition);
    Warning missing = {.ids = g_string_new(NULL)};
    Warning doubled = {.ids = g_string_new(NULL)};
    group->runs = rows;
    const Run *next = rows;
    for (uint32_t index = 0; index < runs->instances->len; index++) {
        const RunInstance *instance = &g_array_index(runs->instances, RunInstance, index);
        if (instance->set != group->set)
            continue;
        const Run *first = next;
        while (next < end && next->instance == index)
            next++;
        const uint32_t count = next > first ? merge(first, next, &rows[group->count]) : 0;
        note_rows(&missing, instance->id, repetitions - MIN(count, repetitions));
        note_rows(&doubled, instance->id, (uint64_t)(next - first) - count);
        if (count > 0)
            note_solution(runs, &rows[group->count++]);
    }
    add_warning(runs, group, &missing, "missing");
    add_warning(runs, group, &doubled, "doubled");
}

static void merge_all_repetitions(Runs *runs) {
    g_array_sort(runs->runs, compare_runs); /* stable, so the first of a doubled row counts */
    Run *rows = &g_array_index(runs->runs, Run, 0);
    for (guint first = 0, end = 0; first < runs->runs->len; first = end) {
        while (end < runs->runs->len && rows[end].group == rows[first].group)
            end++;
        merge_repetitions(runs, &g_array_index(runs->groups, SolverOnSet, rows[first].group),
                          rows + first, rows + end);
    }
}

static void check_guarantees(Runs *runs) {
    g_autofree double *bounds = g_new0(double, (size_t)runs->instances->len * runs->models->len);
    for (guint i = 0; i < runs->groups->len; i++) {
        for (const Run *run = group_at(runs, i)->runs;
             run < group_at(runs, i)->runs + group_at(runs, i)->count; run++) {
            double *bound = &bounds[least_cost_of(runs, run) - runs->least_costs];
            *bound = MAX(*bound, MAX(run->lower_bound, run->known_cost));
        }
    }
    for (guint i = 0; i < runs->groups->len; i++) {
        const SolverOnSet *group = group_at(runs, i);
        Warning refuted = {.ids = g_string_new(NULL)};
        Warning broken = {.ids = g_string_new(NULL)};
        Warning undercutting = {.ids = g_string_new(NULL)};
        for (const Run *run = group->runs; run < group->runs + group->count; run++) {
            if (run->status != SLIDE_STATUS_SOLVED)
                continue;
            const char *id = instance_of(runs, run)->id;
            const double least =
                MIN(*least_cost_of(runs, run), run->known_cost < 0 ? INFINITY : run->known_cost);
            note_rows(run->optimal ? &refuted : &broken, id,
                      breaks_guarantee(run->cost, run->optimal ? 1 : run->guarantee, least));
            note_rows(
                &undercutting, id,
                undercuts_bound(run->cost, bounds[least_cost_of(runs, run) - runs->least_costs]));
        }
        add_warning(runs, group, &refuted, "wrongly optimal");
        add_warning(runs, group, &broken, "bound-breaking");
        add_warning(runs, group, &undercutting, "bound-undercutting");
    }
}

/* The least value of the counter that is above `bound` in a solved run; INFINITY if there is none.
 */
static double least_counted(const Runs *runs, double bound) {
    double least = INFINITY;
    for (guint i = 0; i < runs->groups->len; i++) {
        const SolverOnSet *group = group_at(runs, i);
        for (const Run *run = group->runs; run < group->runs + group->count; run++)
            if (run->status == SLIDE_STATUS_SOLVED && run->measure[MEASURE_COUNTER] > bound)
                least = MIN(least, run->measure[MEASURE_COUNTER]);
    }
    return least;
}

/* Zeros go a power of ten below all other values, so that they can be told apart. */
void runs_need_logarithms(Runs *runs) {
    MeasureInfo *counter = &runs->counter;
    if (!counter->label || counter->least > 0)
        return;
    counter->least = pow(10, floor(log10(MIN(least_counted(runs, 0), 1))) - 1);
    g_autofree char *label =
        g_strdup_printf("%s, with 0 as %s", counter->label, as_decimal(counter->least).text);
    counter->label = g_intern_string(label);
}

Runs *runs_load(char **paths, const char *counter) {
    g_autoptr(Runs) runs = g_new(Runs, 1);
    *runs = (Runs){.sets = g_array_new(FALSE, FALSE, sizeof(RunSet)),
                   .instances = g_array_new(FALSE, FALSE, sizeof(RunInstance)),
                   .groups = g_array_new(FALSE, FALSE, sizeof(SolverOnSet)),
                   .runs = g_array_new(FALSE, FALSE, sizeof(Run)),
                   .warnings = g_ptr_array_new_with_free_func(g_free),
                   .strings = g_string_chunk_new(1 << 16),
                   .models = g_array_new(FALSE, FALSE, sizeof(SlideCost)),
                   .counter = {.label = counter}};
    if (!load_rows(runs, paths))
        return NULL;
    if (runs->runs->len == 0) {
        complain(EXIT_BAD_INPUT, "%s has no rows", paths[0]);
        return NULL;
    }
    runs->least_costs = g_new(double, (size_t)runs->instances->len * runs->models->len);
    for (size_t i = 0; i < (size_t)runs->instances->len * runs->models->len; i++)
        runs->least_costs[i] = INFINITY;
    merge_all_repetitions(runs);
    check_guarantees(runs);
    runs->counter.least = counter ? least_counted(runs, -1) : 0;
    if (isinf(runs->counter.least)) {
        complain(EXIT_BAD_INPUT,
                 "--measure: no solved row has a value in a column '%.40s'; give "
                 "generated, expanded, seconds, peak_bytes or the column of a counter",
                 counter);
        return NULL;
    }
    return check_manifests(runs, paths) ? g_steal_pointer(&runs) : NULL;
}

void runs_free(Runs *runs) {
    if (!runs)
        return;
    g_array_unref(runs->sets);
    g_array_unref(runs->instances);
    g_array_unref(runs->groups);
    g_array_unref(runs->runs);
    g_array_unref(runs->models);
    g_ptr_array_unref(runs->warnings);
    g_string_chunk_free(runs->strings);
    g_free(runs->least_costs);
    g_free(runs);
}
