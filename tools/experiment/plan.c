#include "experiment/plan.h"

static int32_t *invert(const uint32_t *numbers, guint count, uint32_t greatest) {
    int32_t *by_number = g_new(int32_t, (size_t)greatest + 1);
    for (uint32_t number = 0; number <= greatest; number++)
        by_number[number] = -1;
    for (guint i = 0; i < count; i++)
        by_number[numbers[i]] = (int32_t)i;
    return by_number;
}

Plan *plan_new(const Experiment *experiment, Spool *spool, const Record *record, Shard shard) {
    const guint sets = experiment->sets->len;
    const guint solvers = experiment->solvers->len;
    Plan *plan = g_new(Plan, 1);
    *plan = (Plan){.experiment = experiment,
                   .spool = spool,
                   .record = record,
                   .shard = shard,
                   .first_row = g_new0(uint64_t, (size_t)sets + 1),
                   .first_of_solver = g_new0(uint32_t, (size_t)solvers + 1),
                   .set_by_number = invert(record->set_numbers, sets, record->sets),
                   .solver_by_number = invert(record->solver_numbers, solvers, record->solvers)};
    for (guint i = 0; i < solvers; i++)
        plan->first_of_solver[i + 1] =
            plan->first_of_solver[i] + repetitions_of(variant_at(experiment->solvers, i));
    for (guint i = 0; i < sets; i++) {
        const uint64_t instances =
            (spool->sets[i].count + shard.count - 1 - shard.remainder) / shard.count;
        plan->first_row[i + 1] = plan->first_row[i] + instances * plan_rows_per_instance(plan);
    }
    plan->done = g_malloc0(plan_rows(plan) / 8 + 1);
    return plan;
}

void plan_free(Plan *plan) {
    if (!plan)
        return;
    g_free(plan->first_row);
    g_free(plan->first_of_solver);
    g_free(plan->set_by_number);
    g_free(plan->solver_by_number);
    g_free(plan->done);
    g_free(plan);
}

uint64_t plan_row(const Plan *plan, guint set, guint solver, uint32_t repetition,
                  uint64_t position) {
    const uint32_t *first = &plan->first_of_solver[solver];
    if (position >= plan->spool->sets[set].count ||
        position % plan->shard.count != plan->shard.remainder || repetition >= first[1] - first[0])
        return NO_ROW;
    return plan->first_row[set] + position / plan->shard.count * plan_rows_per_instance(plan) +
           first[0] + repetition;
}

uint64_t plan_row_of(const Plan *plan, const Entry *entry) {
    if (entry->set > plan->record->sets || entry->solver > plan->record->solvers)
        return NO_ROW;
    const int32_t set = plan->set_by_number[entry->set];
    const int32_t solver = plan->solver_by_number[entry->solver];
    return set < 0 || solver < 0
               ? NO_ROW
               : plan_row(plan, (guint)set, (guint)solver, entry->repetition, entry->position);
}

void plan_mark_done(Plan *plan, uint64_t row) {
    plan->done_count += !plan_is_done(plan, row);
    plan->done[row / 8] |= (uint8_t)(1U << row % 8);
}
