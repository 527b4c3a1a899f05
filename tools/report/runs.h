/* The rows of `run` or `solve`, gathered for comparing solvers. */
#pragma once

#include "cli/options.h"

/* One solver on one instance. The figures are means over the repetitions, and the run counts as
 * solved only if every repetition was. */
typedef struct {
    uint32_t group, instance;
    uint32_t repetition; /* used only until repetitions are merged */
    SlideStatus status;
    uint32_t model; /* its index among the cost models */
    bool optimal;
    double length, cost;
    double lower_bound, guarantee; /* 0 and infinite where the CSV has none */
    double known_cost;             /* -1 likewise */
    double measure[MEASURES];      /* -1 where the CSV has no value */
} Run;

typedef struct {
    const char *id;
    uint32_t set;
    uint32_t solved_by;
    double least_length; /* of the solutions found */
} RunInstance;

typedef struct {
    const char *name;
    uint32_t solvers;
    uint64_t instances;
} RunSet;

/* A group: the runs of one solver on one set. */
typedef struct {
    uint32_t set;
    const char *solver;
    const Run *runs; /* by instance */
    size_t count;
} SolverOnSet;

typedef struct {
    const char *label;
    /* Stands for 0 where logarithms are taken. If it is 0 itself, none are: the axis is linear, and
     * means are arithmetic. */
    double least;
} MeasureInfo;

typedef struct {
    GArray *sets, *instances, *groups, *runs; /* groups are in the order of their first rows */
    GPtrArray *warnings;                      /* sentences on missing and doubled rows */
    GStringChunk *strings;
    double *least_costs; /* of the solutions found, for each instance and cost model */
    GArray *models;      /* of SlideCost */
    MeasureInfo counter; /* of MEASURE_COUNTER */
} Runs;

/* Each path is a CSV file or a folder of `run`. `counter` is the column to read as MEASURE_COUNTER,
 * or NULL; it must outlive the runs. NULL after a complaint. */
Runs *runs_load(char **paths, const char *counter);

/* Makes the counter fit for a logarithmic axis, even if it has zeros. */
void runs_need_logarithms(Runs *runs);

void runs_free(Runs *runs);

static inline const SolverOnSet *group_at(const Runs *runs, guint index) {
    return &g_array_index(runs->groups, SolverOnSet, index);
}

static inline const RunSet *set_of(const Runs *runs, const SolverOnSet *group) {
    return &g_array_index(runs->sets, RunSet, group->set);
}

static inline const RunInstance *instance_of(const Runs *runs, const Run *run) {
    return &g_array_index(runs->instances, RunInstance, run->instance);
}

/* Whether every solver of the run's set solved the run's instance. */
static inline bool is_common(const Runs *runs, const Run *run) {
    const RunInstance *instance = instance_of(runs, run);
    return instance->solved_by == g_array_index(runs->sets, RunSet, instance->set).solvers;
}

static inline double *least_cost_of(const Runs *runs, const Run *run) {
    return &runs->least_costs[run->instance * runs->models->len + run->model];
}

/* A solved run's cost, over the least that any solver found under its model. */
static inline double cost_ratio(const Runs *runs, const Run *run) {
    const double least = *least_cost_of(runs, run);
    return least > 0 ? run->cost / least : 1;
}

const MeasureInfo *measure_info(const Runs *runs, Measure measure);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Runs, runs_free)
