#include "cli/control.h"

#include "cli/messages.h"
#include "cli/output.h"

#include <signal.h>
#include <unistd.h>

/* The process's own code, buffers and stacks: --memory-limit covers them, the library's does not.
 */
#define PROCESS_BYTES ((uint64_t)6 << 20)
/* Under a limit that the process alone would exceed, small searches still get to run. */
#define SMALLEST_SHARE 16

#define SECONDS_BETWEEN_LOG_LINES 1.0

static volatile sig_atomic_t interrupt_came = 0;
static const char *progress_label = NULL;

static void on_interrupt(int signal_number G_GNUC_UNUSED) {
    interrupt_came = 1;
}

void catch_interrupts(void) {
    const struct sigaction orderly = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &orderly, NULL);
    sigaction(SIGTERM, &orderly, NULL);
    signal(SIGXFSZ, SIG_IGN); /* so that it shows as a failed write */
}

bool interrupted(void) {
    if (interrupt_came)
        raise_exit_status(EXIT_INTERRUPTED);
    return interrupt_came;
}

void set_progress_label(const char *label) {
    progress_label = label;
}

static void attend_quietly(const SlideProgress *progress G_GNUC_UNUSED, void *control) {
    flush_all_outputs();
    if (interrupted())
        slide_control_cancel(control);
}

static void attend_and_show(const SlideProgress *progress, void *control) {
    static double last_logged = 0;
    attend_quietly(progress, control);
    if (!isatty(STDERR_FILENO) && progress->seconds > last_logged &&
        progress->seconds < last_logged + SECONDS_BETWEEN_LOG_LINES && last_logged > 0)
        return;
    last_logged = progress->seconds;
    g_autofree char *line = g_strdup_printf(
        "%.20s%sdepth %u, %s nodes, %.1f s, %.0f M/s", progress_label ? progress_label : "",
        progress_label ? ": " : "", progress->depth, with_commas(progress->nodes).text,
        progress->seconds, (double)progress->nodes / progress->seconds / 1e6);
    show_progress(line);
}

SlideControl *control_from_settings(const Settings *settings) {
    SlideControl *control = slide_control_new();
    if (is_set(settings, OPT_THREADS))
        slide_control_set_threads(control, (uint32_t)settings->of[OPT_THREADS].number);
    if (is_set(settings, OPT_TIME_LIMIT))
        slide_control_set_time_limit(control, settings->of[OPT_TIME_LIMIT].seconds);
    if (is_set(settings, OPT_NODE_LIMIT))
        slide_control_set_node_limit(control, settings->of[OPT_NODE_LIMIT].number);
    if (is_set(settings, OPT_MEMORY_LIMIT)) {
        const uint64_t limit = settings->of[OPT_MEMORY_LIMIT].number;
        const uint64_t rest = limit - MIN(limit, PROCESS_BYTES);
        slide_control_set_memory_limit(control, MAX(rest, limit / SMALLEST_SHARE));
    }
    const bool shown = is_set(settings, OPT_PROGRESS) || isatty(STDERR_FILENO);
    slide_control_set_progress(control, shown ? attend_and_show : attend_quietly, control);
    return control;
}

const char *describe_stop(SlideStatus status) {
    switch (status) {
    case SLIDE_STATUS_TIME_LIMIT:
        return "stopped at the time limit (--time-limit)";
    case SLIDE_STATUS_NODE_LIMIT:
        return "stopped at the node limit (--node-limit)";
    case SLIDE_STATUS_MEMORY_LIMIT:
        return "stopped at the memory limit (--memory-limit)";
    default:
        return slide_status_name(status);
    }
}
