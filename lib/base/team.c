/* POSIX threads rather than GLib's, whose stack size cannot be set and whose locks
 * ThreadSanitizer cannot see. */
#include "base/team.h"

#include <glib.h>

/* No worker recurses. The default 8 MB each would eat into an address-space limit. */
#define STACK_BYTES ((size_t)1 << 20)

typedef struct {
    pthread_t thread;
    SlideTeamFunc func;
    void *shared;
    uint32_t index;
} Member;

static void *run_member(void *data) {
    const Member *member = data;
    member->func(member->shared, member->index);
    return NULL;
}

void slide_team_run(uint32_t threads, SlideTeamFunc func, void *shared) {
    g_autofree Member *members = g_new(Member, threads);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);

    uint32_t started = 1;
    for (; started < threads; started++) {
        Member *member = &members[started];
        *member = (Member){.func = func, .shared = shared, .index = started};
        if (pthread_create(&member->thread, &attributes, run_member, member) != 0)
            break;
    }
    pthread_attr_destroy(&attributes);

    func(shared, 0);
    for (uint32_t i = 1; i < started; i++)
        pthread_join(members[i].thread, NULL);
}
