/* For LD_PRELOAD: a node of 64 processors of which the job is allotted 8, on a fabric that aborts a
 * process which forks without having asked for that before MPI_Init_thread().
 *
 * If THREAD_LOG names a file, it gets a line for each thread that is created after MPI has started.
 */
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { NODE_CPUS = 64, ALLOTTED_CPUS = 8 };

/* The function of that name that this file hides. */
#define REAL(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

static bool has_started;
static bool may_fork;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,readability-identifier-naming)
int MPI_Init_thread(int *argc, char ***argv, int required, int *provided);
int MPI_Init_thread(int *argc, char ***argv, int required, int *provided) {
    may_fork = getenv("RDMAV_FORK_SAFE") != NULL;
    const int status = REAL(MPI_Init_thread)(argc, argv, required, provided);
    has_started = true;
    return status;
}

long sysconf(int name) {
    return has_started && name == _SC_NPROCESSORS_ONLN ? NODE_CPUS : REAL(sysconf)(name);
}

int sched_getaffinity(pid_t process, size_t bytes, cpu_set_t *set) {
    const int status = REAL(sched_getaffinity)(process, bytes, set);
    if (has_started) {
        CPU_ZERO_S(bytes, set);
        for (size_t cpu = 0; cpu < ALLOTTED_CPUS; cpu++)
            CPU_SET_S(cpu, bytes, set);
    }
    return status;
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*body)(void *),
                   void *data) {
    const char *path = has_started ? getenv("THREAD_LOG") : NULL;
    FILE *log = path ? fopen(path, "ae") : NULL;
    if (log) {
        fputs("thread\n", log);
        fclose(log);
    }
    return REAL(pthread_create)(thread, attributes, body, data);
}

pid_t fork(void) {
    if (has_started && !may_fork)
        abort();
    return REAL(fork)();
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name,readability-identifier-naming)
