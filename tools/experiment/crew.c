#include "experiment/crew.h"

#include "cli/control.h"
#include "cli/messages.h"
#include "cli/output.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    POLL_MILLISECONDS = 50,
    READ_BYTES = 1 << 16,
    MEMORY_GRACE_BYTES = 32 << 20,
    STOPPING_MICROSECONDS = 1000000,
    MOST_FRUITLESS_DEATHS = 20,
};

typedef struct {
    pid_t pid; /* 0 if it is not running */
    int socket;
    Pulse *pulse;
    GString *input;
    Task *task;
    uint32_t finished;
    SlideStatus verdict; /* the limit for which it was killed, or else SLIDE_STATUS_FAILED */
    int32_t judged_row;
    gint64 next_weighing;
} Job;

typedef struct {
    const Experiment *experiment;
    Staffing staffing;
    const Dispatcher *dispatcher;
    Job *jobs;
    gint64 stop_at; /* 0 while it runs */
    uint32_t fruitless_deaths;
} Crew;

Staffing plan_staffing(const Experiment *experiment, uint32_t wanted) {
    uint64_t threads = 1;
    uint64_t memory = 1;
    for (guint i = 0; i < experiment->solvers->len; i++) {
        const Settings *settings = &variant_at(experiment->solvers, i)->settings;
        threads = MAX(threads, number_or(settings, OPT_THREADS, 1));
        memory = MAX(memory, number_or(settings, OPT_MEMORY_LIMIT, 1));
    }
    const uint32_t cpus = slide_available_cpus();
    const uint64_t available = slide_available_memory();
    const uint32_t most = (uint32_t)MAX(MIN(cpus / threads, available / memory), 1);
    if (wanted > most)
        say("running %u job%s, not %u: that is what the %s allow", most, plural(most), wanted,
            cpus / threads <= most ? "CPUs" : "memory limits");
    const uint32_t jobs = wanted ? MIN(wanted, most) : most;
    return (Staffing){jobs, {MAX(cpus / jobs, 1), available / 5 * 4 / jobs}};
}

/* A plugin may call exit(), which would flush and rewind streams that the parent still uses. */
static void leave_at_once(void) {
    _exit(EXIT_SYSTEM);
}

static G_NORETURN void become_worker(const Crew *crew, const Job *job, int socket, pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    forget_all_outputs();
    atexit(leave_at_once);
    for (const Job *other = crew->jobs; other < crew->jobs + crew->staffing.jobs; other++)
        if (other->pid != 0 || other == job)
            close(other->socket);
    if (getppid() == parent)
        serve_tasks(crew->experiment, crew->staffing.share, socket, job->pulse);
    fflush(stdout);
    _exit(interrupted() ? EXIT_INTERRUPTED : EXIT_OK);
}

static bool hire(const Crew *crew, Job *job) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    *job->pulse = (Pulse){-1, 0};
    job->socket = ends[0];
    job->verdict = SLIDE_STATUS_FAILED;
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child == 0)
        become_worker(crew, job, ends[1], parent);
    close(ends[1]);
    if (child < 0)
        close(ends[0]);
    job->pid = MAX(child, 0);
    return child > 0;
}

static void stop(Crew *crew, int signal_number) {
    crew->stop_at = g_get_monotonic_time() + STOPPING_MICROSECONDS;
    for (const Job *job = crew->jobs; job < crew->jobs + crew->staffing.jobs; job++)
        if (job->pid != 0)
            kill(job->pid, signal_number);
}

static void hand_back(const Crew *crew, Job *job) {
    crew->dispatcher->hand_back(crew->dispatcher->data, g_steal_pointer(&job->task), job->finished);
}

/* If the worker has died, reading will show it. */
static void assign(Crew *crew, Job *job) {
    job->task = crew->dispatcher->take(crew->dispatcher->data);
    job->finished = 0;
    if (job->task && job->pid == 0 && !hire(crew, job)) {
        complain(EXIT_SYSTEM, "cannot start a worker: %s", g_strerror(errno));
        hand_back(crew, job);
        stop(crew, SIGTERM);
    }
    gssize count = 0;
    for (size_t sent = 0; job->task && sent < job->task->bytes && count >= 0; sent += (size_t)count)
        count = TEMP_FAILURE_RETRY(send(job->socket, (const char *)job->task + sent,
                                        job->task->bytes - sent, MSG_NOSIGNAL));
}

static void write_off(const Crew *crew, const Task *task, SlideStatus status, int wait_status) {
    const Variant *solver = variant_at(crew->experiment->solvers, task->solver);
    const Settings *settings = &solver->settings;
    const SlideInfo *algorithm = algorithm_setting(settings);
    const SlideResult result = {
        .status = status,
        .algorithm = algorithm->name,
        .heuristic = is_set(settings, OPT_HEURISTIC) ? heuristic_setting(settings)->name : NULL,
        .prune = "",
        .cost_model = cost_setting(settings),
        .weight = settings->of[OPT_WEIGHT].amount,
        .width = (uint32_t)number_or(settings, OPT_WIDTH, 0)};
    g_auto(Unpacker) unpacker = {0};
    const Instance instance = unpack(&unpacker, task_parcel(task, 0));
    if (status == SLIDE_STATUS_FAILED)
        say("solver '%s' on board %s: %s", solver->name, instance.id,
            WIFSIGNALED(wait_status) ? g_strsignal(WTERMSIG(wait_status)) : "its process exited");
    g_autoptr(GString) line = g_string_new(NULL);
    task_append_entry(line, crew->experiment, task, task_parcel(task, 0), &instance, &result);
    crew->dispatcher->deliver(crew->dispatcher->data, line->str, line->len);
}

/* The row that it was on is written off. Those before it that never arrived are done again. */
static void bury(Crew *crew, Job *job) {
    int status = 0;
    close(job->socket);
    kill(job->pid, SIGKILL); /* in case it only closed its socket */
    TEMP_FAILURE_RETRY(waitpid(job->pid, &status, 0));
    job->pid = 0;
    g_string_truncate(job->input, 0);
    if (!job->task)
        return;
    const int32_t row = job->pulse->row;
    const bool in_time = job->verdict == SLIDE_STATUS_FAILED || row == job->judged_row;
    if (row < (int32_t)job->finished || !in_time || crew->stop_at || interrupted()) {
        hand_back(crew, job);
        if (++crew->fruitless_deaths > MOST_FRUITLESS_DEATHS + crew->staffing.jobs &&
            !crew->stop_at) {
            complain(EXIT_SYSTEM, "workers keep dying between rows");
            stop(crew, SIGTERM);
        }
        return;
    }
    Task *rest = task_slice(job->task, (uint32_t)row, job->task->count);
    write_off(crew, rest, job->verdict, status);
    crew->dispatcher->hand_back(crew->dispatcher->data, rest, 1);
    g_autofree Task *whole = job->task;
    job->task = task_slice(whole, 0, (uint32_t)row);
    hand_back(crew, job);
}

static void listen_to(Crew *crew, Job *job) {
    GString *input = job->input;
    const size_t before = input->len;
    g_string_set_size(input, before + READ_BYTES);
    const gssize count = TEMP_FAILURE_RETRY(read(job->socket, input->str + before, READ_BYTES));
    if (count <= 0) {
        bury(crew, job);
        return;
    }
    crew->fruitless_deaths = 0;
    g_string_truncate(input, before + (size_t)count);
    size_t start = 0;
    for (const char *end = input->str + before;
         job->task && (end = memchr(end, '\n', (size_t)(input->str + input->len - end))); end++) {
        const size_t bytes = (size_t)(end - input->str) + 1 - start;
        if (bytes == 1) {
            hand_back(crew, job);
        } else {
            crew->dispatcher->deliver(crew->dispatcher->data, input->str + start, bytes);
            job->finished++;
        }
        start += bytes;
    }
    g_string_erase(input, 0, (gssize)start);
}

static uint64_t resident_bytes(pid_t pid) {
    g_autofree char *path = g_strdup_printf("/proc/%d/statm", (int)pid);
    g_autofree char *text = NULL;
    const char *second = g_file_get_contents(path, &text, NULL, NULL) ? strchr(text, ' ') : NULL;
    return second ? g_ascii_strtoull(second, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE) : 0;
}

/* For searches that do not keep to their limits by themselves. */
static void enforce_limits(const Crew *crew, Job *job) {
    const gint64 now = g_get_monotonic_time();
    if (!job->task || now < job->next_weighing || job->verdict != SLIDE_STATUS_FAILED)
        return;
    job->next_weighing = now + POLL_MILLISECONDS * G_TIME_SPAN_MILLISECOND;
    job->judged_row = job->pulse->row;
    const gint64 deadline = job->pulse->deadline;
    const Settings *settings = &variant_at(crew->experiment->solvers, job->task->solver)->settings;
    if (deadline != 0 && now > deadline)
        job->verdict = SLIDE_STATUS_TIME_LIMIT;
    else if (job->judged_row >= 0 &&
             resident_bytes(job->pid) >
                 number_or(settings, OPT_MEMORY_LIMIT, crew->staffing.share.memory) +
                     MEMORY_GRACE_BYTES)
        job->verdict = SLIDE_STATUS_MEMORY_LIMIT;
    if (job->verdict != SLIDE_STATUS_FAILED)
        kill(job->pid, SIGKILL);
}

/* Returns whether any job has a task. */
static bool work_a_while(Crew *crew, struct pollfd *ready) {
    const uint32_t jobs = crew->staffing.jobs;
    bool busy = false;
    for (uint32_t i = 0; i < jobs; i++) {
        Job *job = &crew->jobs[i];
        if (!job->task && !crew->stop_at)
            assign(crew, job);
        busy |= job->task != NULL;
        ready[i] = (struct pollfd){.fd = job->pid != 0 ? job->socket : -1, .events = POLLIN};
    }
    if (!busy)
        return false;
    poll(ready, jobs, crew->dispatcher->eager ? 1 : POLL_MILLISECONDS);
    for (uint32_t i = 0; i < jobs; i++) {
        if (ready[i].revents)
            listen_to(crew, &crew->jobs[i]);
        enforce_limits(crew, &crew->jobs[i]);
    }
    const bool wanted = crew->dispatcher->tick(crew->dispatcher->data) && !interrupted();
    if (crew->stop_at ? g_get_monotonic_time() > crew->stop_at : !wanted)
        stop(crew, crew->stop_at ? SIGKILL : SIGTERM);
    return true;
}

bool run_crew(const Experiment *experiment, Staffing staffing, const Dispatcher *dispatcher) {
    const size_t shared_bytes = staffing.jobs * sizeof(Pulse);
    Pulse *pulses =
        mmap(NULL, shared_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (pulses == MAP_FAILED)
        return complain(EXIT_SYSTEM, "cannot start the workers: %s", g_strerror(errno));
    g_autofree Job *jobs = g_new(Job, staffing.jobs);
    g_autofree struct pollfd *ready = g_new(struct pollfd, staffing.jobs);
    Crew crew = {
        .experiment = experiment, .staffing = staffing, .dispatcher = dispatcher, .jobs = jobs};
    for (uint32_t i = 0; i < staffing.jobs; i++)
        jobs[i] = (Job){.pulse = &pulses[i], .input = g_string_new(NULL)};
    while (work_a_while(&crew, ready))
        continue;
    for (Job *job = jobs; job < jobs + staffing.jobs; job++) {
        if (job->pid != 0)
            bury(&crew, job);
        g_string_free(job->input, TRUE);
    }
    munmap(pulses, shared_bytes);
    return crew.stop_at == 0;
}
