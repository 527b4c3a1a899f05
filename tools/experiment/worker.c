#include "experiment/worker.h"

#include "batch/answer.h"
#include "cli/control.h"
#include "cli/output.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    TASK_MICROSECONDS = 100000,
    /* Past the time limit, before the parent steps in. Tables are read and stored in silence. */
    GRACE_SECONDS = 1,
    TABLE_GRACE_SECONDS = 30,
};

typedef struct {
    const Experiment *experiment;
    Share share;
    Pulse *pulse;
    Output *output;
    Unpacker unpacker;
    const Variant *solver; /* only one at a time, so that no other's tables take its memory */
    Answerer answerer;
} Worker;

static bool may_use_tables(const Settings *settings) {
    return is_set(settings, OPT_PARTITION) ||
           g_str_equal(is_set(settings, OPT_HEURISTIC) ? heuristic_setting(settings)->name : "",
                       "pdb") ||
           g_str_equal(algorithm_setting(settings)->name, "auto");
}

static void set_deadline(const Worker *worker, double searched) {
    const Settings *settings = &worker->solver->settings;
    const double limit = settings->of[OPT_TIME_LIMIT].amount;
    const double left = MAX(1.1 * limit - searched, 0) +
                        (may_use_tables(settings) ? TABLE_GRACE_SECONDS : GRACE_SECONDS);
    worker->pulse->deadline =
        limit > 0 ? g_get_monotonic_time() + (gint64)(MIN(left, 1e9) * G_USEC_PER_SEC) : 0;
}

static void attend(const SlideProgress *progress, void *data) {
    const Worker *worker = data;
    attend_quietly(progress, worker->answerer.control);
    if (progress->building ||
        progress->seconds < worker->solver->settings.of[OPT_TIME_LIMIT].amount)
        set_deadline(worker, progress->building ? 0 : progress->seconds);
}

Settings with_share(const Settings *settings, Share share) {
    Settings own = *settings;
    if (!is_set(settings, OPT_THREADS))
        own.of[OPT_THREADS] = (Value){.text = "", .number = share.threads};
    if (!is_set(settings, OPT_MEMORY_LIMIT))
        own.of[OPT_MEMORY_LIMIT] = (Value){.text = "", .number = share.memory};
    return own;
}

static void take_up(Worker *worker, const Variant *solver) {
    const Settings settings = with_share(&solver->settings, worker->share);
    answerer_clear(&worker->answerer);
    answerer_init(&worker->answerer, &settings, NULL);
    slide_control_set_progress(worker->answerer.control, attend, worker);
    worker->solver = solver;
}

static void serve(Worker *worker, const Task *task) {
    const Variant *solver = variant_at(worker->experiment->solvers, task->solver);
    if (worker->solver != solver)
        take_up(worker, solver);
    const gint64 end = g_get_monotonic_time() + TASK_MICROSECONDS;
    const Parcel *parcel = task_parcel(task, 0);
    for (uint32_t row = 0; row < task->count && !interrupted();
         row++, parcel = next_parcel(parcel)) {
        const Instance instance = unpack(&worker->unpacker, parcel);
        set_deadline(worker, 0);
        worker->pulse->row = (int32_t)row;
        g_autoptr(SlideResult) result = answer(&worker->answerer, &instance);
        worker->pulse->deadline = 0;
        if (result->status != SLIDE_STATUS_INTERRUPTED)
            task_append_entry(worker->output->text, worker->experiment, task, parcel, &instance,
                              result);
        worker->pulse->row = -1;
        if (!output_commit(worker->output) || g_get_monotonic_time() > end)
            break;
    }
    g_string_append_c(worker->output->text, '\n');
}

static bool receive(int socket, void *data, size_t bytes) {
    for (char *at = data; bytes > 0;) {
        const gssize count = TEMP_FAILURE_RETRY(recv(socket, at, bytes, MSG_WAITALL));
        if (count <= 0)
            return false;
        at += count;
        bytes -= (size_t)count;
    }
    return true;
}

void serve_tasks(const Experiment *experiment, Share share, int socket, Pulse *pulse) {
    Worker worker = {.experiment = experiment,
                     .share = share,
                     .pulse = pulse,
                     .output = output_new(socket, "to the parent process")};
    for (Task head;
         output_flush(worker.output) && !interrupted() && receive(socket, &head, sizeof head);) {
        g_autofree Task *task = g_malloc(head.bytes);
        *task = head;
        if (receive(socket, task->parcels, head.bytes - sizeof head))
            serve(&worker, task);
    }
    answerer_clear(&worker.answerer);
    unpacker_clear(&worker.unpacker);
}
