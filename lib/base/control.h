#pragma once

#include <slidekit/control.h>
#include <slidekit/peers.h>

#include <stdatomic.h>

struct SlideControl {
    double time_limit;
    uint64_t node_limit;
    uint64_t memory_limit;
    uint32_t threads;
    SlideProgressFunc progress;
    void *progress_data;
    SlideNoticeFunc notice;
    void *notice_data;
    SlideIterationFunc iteration;
    void *iteration_data;
    SlideBoundsFunc bounds;
    void *bounds_data;
    SlideSetupPhaseFunc setup_phase;
    void *setup_phase_data;
    char *work_dir;
    double checkpoint_seconds;
    const SlidePeers *peers;
    atomic_bool cancelled;
};

/* `control`, or if that is NULL a default one, which is made in `*owned` unless already there. */
const SlideControl *slide_control_or_default(const SlideControl *control, SlideControl **owned);
