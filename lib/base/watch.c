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

bool slide_watch_poll(SlideWatch *watch) {
    const SlideControl *control = watch->control;
    const double time = now();
    if (control->progress && g_thread_self() == watch->caller && time >= watch->next_report) {
        watch->next_report = time + REPORT_INTERVAL;
        const SlideProgress progress = {time - watch->started, watch->nodes, watch->depth};
        control->progress(&progress, control->progress_data);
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
