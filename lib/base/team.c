/* POSIX threads rather than GLib's, whose stack size cannot be set and whose locks
 * ThreadSanitizer cannot see. */
#include "base/team.h"

#include <sched.h>
#include <stdatomic.h>

/* No worker recurses. The default 8 MB each would eat into an address-space limit. */
#define STACK_BYTES ((size_t)1 << 20)
#define SPIN_MICROSECONDS 1000
#define CACHE_LINE 64

typedef struct {
    SlideTeam *team;
    pthread_t thread;
    uint32_t index;
    _Atomic uint32_t tasks; /* given to it and not finished: 0 or 1 */
    _Atomic uint64_t next;  /* of its stretch */
    uint32_t end;
    char apart[CACHE_LINE];
} Member;

struct SlideTeam {
    uint32_t most, started, running;
    uint32_t dealt;
    SlideTeamFunc func; /* NULL tells a member to end */
    void *shared;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Member member[];
};

static void await_tasks(Member *member, uint32_t tasks) {
    const gint64 deadline = g_get_monotonic_time() + SPIN_MICROSECONDS;
    while (member->tasks != tasks && g_get_monotonic_time() < deadline)
        sched_yield();
    if (member->tasks == tasks)
        return;
    pthread_mutex_lock(&member->team->lock);
    while (member->tasks != tasks)
        pthread_cond_wait(&member->team->changed, &member->team->lock);
    pthread_mutex_unlock(&member->team->lock);
}

static void set_tasks(Member *member, uint32_t tasks) {
    pthread_mutex_lock(&member->team->lock);
    member->tasks = tasks;
    pthread_cond_broadcast(&member->team->changed);
    pthread_mutex_unlock(&member->team->lock);
}

static void *serve(void *data) {
    Member *member = data;
    const SlideTeam *team = member->team;
    for (await_tasks(member, 1); team->func; await_tasks(member, 1)) {
        team->func(team->shared, member->index);
        set_tasks(member, 0);
    }
    return NULL;
}

SlideTeam *slide_team_new(uint32_t most_threads) {
    SlideTeam *team = g_malloc0(sizeof *team + most_threads * sizeof(Member));
    team->most = most_threads;
    team->started = 1;
    pthread_mutex_init(&team->lock, NULL);
    pthread_cond_init(&team->changed, NULL);
    return team;
}

void slide_team_free(SlideTeam *team) {
    if (!team)
        return;
    team->func = NULL;
    for (uint32_t i = 1; i < team->started; i++) {
        set_tasks(&team->member[i], 1);
        pthread_join(team->member[i].thread, NULL);
    }
    pthread_cond_destroy(&team->changed);
    pthread_mutex_destroy(&team->lock);
    g_free(team);
}

static bool recruit(SlideTeam *team) {
    Member *member = &team->member[team->started];
    member->team = team;
    member->index = team->started;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const bool started = pthread_create(&member->thread, &attributes, serve, member) == 0;
    pthread_attr_destroy(&attributes);
    team->started += started;
    return started;
}

void slide_team_run(SlideTeam *team, uint64_t threads, SlideTeamFunc func, void *shared) {
    while (team->started < MIN(threads, team->most) && recruit(team))
        continue;
    team->running = (uint32_t)CLAMP(threads, 1, team->started);
    team->func = func;
    team->shared = shared;
    for (uint64_t i = 0; i < team->running; i++) {
        team->member[i].next = team->dealt * i / team->running;
        team->member[i].end = (uint32_t)(team->dealt * (i + 1) / team->running);
    }
    for (uint32_t i = 1; i < team->running; i++)
        set_tasks(&team->member[i], 1);
    func(shared, 0);
    for (uint32_t i = 1; i < team->running; i++)
        await_tasks(&team->member[i], 0);
}

void slide_team_deal(SlideTeam *team, uint32_t count) {
    team->dealt = count;
}

bool slide_team_take(SlideTeam *team, uint32_t member, uint32_t most, uint32_t *first,
                     uint32_t *end) {
    for (uint32_t i = 0; i < team->running; i++) {
        Member *owner = &team->member[(member + i) % team->running];
        const uint64_t next =
            owner->next < owner->end ? atomic_fetch_add(&owner->next, most) : owner->end;
        if (next < owner->end) {
            *first = (uint32_t)next;
            *end = (uint32_t)MIN(next + most, owner->end);
            return true;
        }
    }
    return false;
}
