/* The rows of an experiment, ordered as in results.csv: by set, instance, solver, repetition. */
#pragma once

#include "experiment/entry.h"
#include "experiment/record.h"

#define NO_ROW UINT64_MAX

typedef struct {
    const Experiment *experiment;
    Spool *spool;
    const Record *record;
    Shard shard;
    uint64_t *first_row;                       /* of each set, and then the end */
    uint32_t *first_of_solver;                 /* among an instance's rows, and then the end */
    int32_t *set_by_number, *solver_by_number; /* -1 if the experiment lacks it */
    uint8_t *done;                             /* a bit a row */
    uint64_t done_count;
} Plan;

Plan *plan_new(const Experiment *experiment, Spool *spool, const Record *record, Shard shard);
void plan_free(Plan *plan);

static inline uint64_t plan_rows(const Plan *plan) {
    return plan->first_row[plan->experiment->sets->len];
}

static inline uint32_t plan_rows_per_instance(const Plan *plan) {
    return plan->first_of_solver[plan->experiment->solvers->len];
}

/* NO_ROW if it is not in this experiment, or is in another shard. */
uint64_t plan_row(const Plan *plan, guint set, guint solver, uint32_t repetition,
                  uint64_t position);
uint64_t plan_row_of(const Plan *plan, const Entry *entry);

static inline bool plan_is_done(const Plan *plan, uint64_t row) {
    return plan->done[row / 8] >> row % 8 & 1;
}

void plan_mark_done(Plan *plan, uint64_t row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)
