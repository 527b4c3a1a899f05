#include "base/watch.h"

#include <time.h>

#define REPORT_INTERVAL 0.1

/* GLib's clock counts microseconds, which is too coarse for small boards. */
static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void slide_watch_start(SlideWatch *watch, const SlideControl *control) {
    const double started = now();
    *watch = (SlideWatch){.control = control,
                          .caller = g_thread_self(),
                          .started = started,
                          .next_report = started + REPORT_INTERVAL};
}

static void report(const SlideWatch *watch, double time) {
    const bool building = watch->setup_started != 0;
    SlideProgress progress = {.seconds = building ? time - watch->setup_started
                                                  : time - watch->started - watch->setup_seconds,
                              .nodes = watch->nodes,
                              .depth = watch->depth,
                              .building = building};
    const uint64_t expected = watch->nodes_expected;
    if (progress.nodes > 0 && expected > progress.nodes)
        progress.seconds_left =
            progress.seconds * (double)(expected - progress.nodes) / (double)progress.nodes;
    watch->control->progress(&progress, watch->control->progress_data);
}

bool slide_watch_poll(SlideWatch *watch) {
    const SlideControl *control = watch->control;
    const double time = now();
    if (control->progress && g_thread_self() == watch->caller && time >= watch->next_report) {
        watch->next_report = time + REPORT_INTERVAL;
        report(watch, time);
    }
    if (control->cancelled)
        return slide_watch_stop(watch, SLIDE_STATUS_INTERRUPTED);
    if (watch->setup_started == 0 &&
        time - watch->started - watch->setup_seconds > control->time_limit)
        return slide_watch_stop(watch, SLIDE_STATUS_TIME_LIMIT);
    return !slide_watch_stopped(watch);
}

bool slide_watch_stop(SlideWatch *watch, SlideStatus reason) {
    SlideStatus running = SLIDE_STATUS_SOLVED;
    atomic_compare_exchange_strong(&watch->status, &running, reason);
    return false;
}

void slide_watch_notice(const SlideWatch *watch, const char *format, ...) {
    if (!watch->control->notice)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    watch->control->notice(message, watch->control->notice_data);
}

void slide_watch_begin_setup(SlideWatch *watch) {
    watch->setup_started = now();
}

void slide_watch_end_setup(SlideWatch *watch) {
    watch->setup_seconds += now() - watch->setup_started;
    watch->setup_started = 0;
}

double slide_watch_seconds(const SlideWatch *watch) {
    return now() - watch->started - watch->setup_seconds;
}
