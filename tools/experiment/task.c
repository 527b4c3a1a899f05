#include "experiment/task.h"

#include "batch/row.h"
#include "cli/messages.h"
#include "experiment/entry.h"

#include <string.h>

const Parcel *task_parcel(const Task *task, uint32_t index) {
    const Parcel *parcel = (const Parcel *)task->parcels;
    for (; index > 0; index--)
        parcel = next_parcel(parcel);
    return parcel;
}

Task *task_slice(const Task *task, uint32_t first, uint32_t end) {
    const char *from = (const char *)task_parcel(task, first);
    const size_t bytes = (size_t)((const char *)task_parcel(task, end) - from);
    Task *slice = g_malloc(sizeof *slice + bytes);
    *slice = *task;
    slice->bytes = sizeof *slice + bytes;
    slice->count = end - first;
    memcpy(slice->parcels, from, bytes);
    return slice;
}

void task_append_entry(GString *text, const Experiment *experiment, const Task *task,
                       const Parcel *parcel, const Instance *instance, const SlideResult *result) {
    g_autoptr(GString) row = g_string_sized_new(400);
    append_row(row, instance, result, SLIDE_NOTATION_BLANK);
    slide_csv_append_text(g_string_append_c(row, ','),
                          variant_at(experiment->sets, task->set)->name);
    slide_csv_append_text(g_string_append_c(row, ','),
                          variant_at(experiment->solvers, task->solver)->name);
    g_string_append(g_string_append_c(row, ','), in_digits(task->repetition + 1).text);
    entry_append(text, &(const Entry){task->set_number, task->solver_number, task->repetition,
                                      parcel->position, result->status,
                                      result->optimal ? result->cost : -1, row->str, row->len});
}
