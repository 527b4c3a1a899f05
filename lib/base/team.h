/* Fork and join. */
#pragma once

#include <glib.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

typedef void (*SlideTeamFunc)(void *shared, uint32_t member);

/* Threads that start when first needed and stay for the next task, since waking an idle processor
 * can take longer than a task does. */
typedef struct SlideTeam SlideTeam;

SlideTeam *slide_team_new(uint32_t most_threads);
void slide_team_free(SlideTeam *team);

/* Runs `func` on up to `threads` threads, the caller's as member 0, and waits for all. The system
 * may grant fewer, so members must take their work from a shared supply. */
void slide_team_run(SlideTeam *team, uint64_t threads, SlideTeamFunc func, void *shared);

/* A supply of the numbers below `count`, for the next run. Each member starts on a stretch of its
 * own, the same from run to run, whose data is then in its cache; later it helps the others. */
void slide_team_deal(SlideTeam *team, uint32_t count);

/* Takes up to `most` numbers, from `*first` to before `*end`. False if none is left. */
bool slide_team_take(SlideTeam *team, uint32_t member, uint32_t most, uint32_t *first,
                     uint32_t *end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlideTeam, slide_team_free)
