/* Applies a SlideControl to one call: its clock, its progress reports and why it must stop. */
#pragma once

#include "base/control.h"

typedef struct {
    const SlideControl *control;
    GThread *caller;
    double started;
    double next_report;
    double setup_seconds;
    double setup_started; /* 0 unless tables are being built */

    /* Any thread may update these for the next progress report. */
    _Atomic uint64_t nodes;
    _Atomic uint64_t nodes_expected; /* by the end of this depth, or 0 */
    _Atomic uint32_t depth;

    _Atomic SlideStatus status; /* SLIDE_STATUS_SOLVED until something stops the call */
} SlideWatch;

void slide_watch_start(SlideWatch *watch, const SlideControl *control);

/* Whether to go on. It reads the clock, so call it every few thousand nodes, from any thread. */
bool slide_watch_poll(SlideWatch *watch);

/* Stops the call, keeping the first reason given. Returns false. */
bool slide_watch_stop(SlideWatch *watch, SlideStatus reason);

static inline bool slide_watch_stopped(const SlideWatch *watch) {
    return watch->status != SLIDE_STATUS_SOLVED;
}

/* Only on the caller's thread. */
void slide_watch_notice(const SlideWatch *watch, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Between these two, time counts as setup and the time limit rests. */
void slide_watch_begin_setup(SlideWatch *watch);
void slide_watch_end_setup(SlideWatch *watch);

/* The time so far, less setup. */
double slide_watch_seconds(const SlideWatch *watch);
