#include "report/runs.h"

#include "cli/messages.h"
#include "report/load.h"
#include "report/records.h"

#include <math.h>

enum { MOST_NAMED = 8 };

/* What a spreadsheet may do to a cost. */
#define ROUNDING 1e-6

const MeasureInfo measure_table[MEASURES] = {[MEASURE_GENERATED] = {"Nodes generated", 1},
                                             [MEASURE_EXPANDED] = {"Nodes expanded", 1},
                                             [MEASURE_SECONDS] = {"Seconds of search", 1e-9},
                                             [MEASURE_MEMORY] = {"Peak bytes", 1}};

static int compare_runs(const void *left, const void *right) {
    const Run *a = left;
    const Run *b = right;
    if (a->contest != b->contest)
        return a->contest > b->contest ? 1 : -1;
    if (a->instance != b->instance)
        return a->instance > b->instance ? 1 : -1;
    return (a->repetition > b->repetition) - (a->repetition < b->repetition);
}

/* Rows that have the same flaw. */
typedef struct {
    uint64_t count, boards;
    GString *ids;
} Flaw;

static void note(Flaw *flaw, const char *id, uint64_t rows) {
    if (rows > 0 && flaw->boards++ <= MOST_NAMED)
        g_string_append_printf(flaw->ids, "%s%s", flaw->ids->len ? ", " : "",
                               flaw->boards > MOST_NAMED ? "and more" : id);
    flaw->count += rows;
}

static void conclude(Runs *runs, const Contest *contest, const Flaw *flaw, const char *kind) {
    if (flaw->count > 0)
        g_ptr_array_add(runs->flaws,
                        g_strdup_printf("solver '%s' on set '%s' has %s %s row%s: board%s %s",
                                        contest->solver, set_of(runs, contest)->name,
                                        with_commas(flaw->count).text, kind, plural(flaw->count),
                                        plural(flaw->boards), flaw->ids->str));
    g_string_free(flaw->ids, TRUE);
}

/* Merges the rows of one instance into `*merged`. Returns how many repetitions they are. */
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

static void credit(Runs *runs, const Run *run) {
    RunInstance *instance = &g_array_index(runs->instances, RunInstance, run->instance);
    if (run->status != SLIDE_STATUS_SOLVED)
        return;
    if (instance->solved_by++ == 0) {
        instance->least_length = INFINITY;
        for (size_t model = 0; model < COST_MODELS; model++)
            instance->least_cost[model] = INFINITY;
    }
    instance->least_length = MIN(instance->least_length, run->length);
    instance->least_cost[run->model] = MIN(instance->least_cost[run->model], run->cost);
}

/* Merges a contest's rows in place. */
static void settle(Runs *runs, Contest *contest, Run *rows, const Run *end) {
    uint32_t repetitions = 1;
    for (const Run *row = rows; row < end; row++)
        repetitions = MAX(repetitions, row->repetition);
    Flaw missing = {.ids = g_string_new(NULL)};
    Flaw doubled = {.ids = g_string_new(NULL)};
    contest->runs = rows;
    const Run *next = rows;
    for (uint32_t index = 0; index < runs->instances->len; index++) {
        const RunInstance *instance = &g_array_index(runs->instances, RunInstance, index);
        if (instance->set != contest->set)
            continue;
        const Run *first = next;
        while (next < end && next->instance == index)
            next++;
        const uint32_t count = next > first ? merge(first, next, &rows[contest->count]) : 0;
        note(&missing, instance->id, repetitions - MIN(count, repetitions));
        note(&doubled, instance->id, (uint64_t)(next - first) - count);
        if (count > 0)
            credit(runs, &rows[contest->count++]);
    }
    conclude(runs, contest, &missing, "missing");
    conclude(runs, contest, &doubled, "doubled");
}

static void settle_contests(Runs *runs) {
    g_array_sort(runs->runs, compare_runs); /* stable, so the first of a doubled row counts */
    Run *rows = &g_array_index(runs->runs, Run, 0);
    for (guint first = 0, end = 0; first < runs->runs->len; first = end) {
        while (end < runs->runs->len && rows[end].contest == rows[first].contest)
            end++;
        settle(runs, &g_array_index(runs->contests, Contest, rows[first].contest), rows + first,
               rows + end);
    }
}

static void check_optimality(Runs *runs, const Contest *contest) {
    Flaw refuted = {.ids = g_string_new(NULL)};
    for (const Run *run = contest->runs; run < contest->runs + contest->count; run++)
        note(&refuted, instance_of(runs, run)->id,
             run->optimal && run->status == SLIDE_STATUS_SOLVED &&
                 cost_ratio(runs, run) > 1 + ROUNDING);
    conclude(runs, contest, &refuted, "wrongly optimal");
}

Runs *runs_load(char **paths) {
    g_autoptr(Runs) runs = g_new(Runs, 1);
    *runs = (Runs){
        g_array_new(FALSE, FALSE, sizeof(RunSet)),  g_array_new(FALSE, FALSE, sizeof(RunInstance)),
        g_array_new(FALSE, FALSE, sizeof(Contest)), g_array_new(FALSE, FALSE, sizeof(Run)),
        g_ptr_array_new_with_free_func(g_free),     g_string_chunk_new(1 << 16)};
    if (!load_rows(runs, paths))
        return NULL;
    if (runs->runs->len == 0) {
        complain(EXIT_BAD_INPUT, "%s has no rows", paths[0]);
        return NULL;
    }
    settle_contests(runs);
    for (guint i = 0; i < runs->contests->len; i++)
        check_optimality(runs, contest_at(runs, i));
    return consult_records(runs, paths) ? g_steal_pointer(&runs) : NULL;
}

void runs_free(Runs *runs) {
    if (!runs)
        return;
    g_array_unref(runs->sets);
    g_array_unref(runs->instances);
    g_array_unref(runs->contests);
    g_array_unref(runs->runs);
    g_ptr_array_unref(runs->flaws);
    g_string_chunk_free(runs->strings);
    g_free(runs);
}
