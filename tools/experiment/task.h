/* Some rows for one worker: a solver, and instances of one set. */
#pragma once

#include "experiment/spool.h"

/* In one piece, which can pass between processes. Free it with g_free(). */
typedef struct {
    uint64_t bytes;                     /* of the whole */
    uint32_t set, solver;               /* in the experiment */
    uint32_t set_number, solver_number; /* in the record */
    uint32_t repetition;
    uint32_t count;
    uint64_t parcels[];
} Task;

/* At `count`, the end. */
const Parcel *task_parcel(const Task *task, uint32_t index);

static inline const Parcel *next_parcel(const Parcel *parcel) {
    return (const Parcel *)((const uint64_t *)parcel + parcel->bytes / sizeof(uint64_t));
}

/* A new task of the parcels from `first` to before `end`. */
Task *task_slice(const Task *task, uint32_t first, uint32_t end);

/* Appends the entry for one of its rows. */
void task_append_entry(GString *text, const Experiment *experiment, const Task *task,
                       const Parcel *parcel, const Instance *instance, const SlideResult *result);
