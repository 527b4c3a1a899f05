/* Fork and join. */
#pragma once

#include <pthread.h>
#include <stdint.h>

typedef void (*SlideTeamFunc)(void *shared, uint32_t member);

/* Runs `func` on up to `threads` threads, the caller's as member 0, and waits for all. The system
 * may grant fewer, so members must take their work from a shared supply. */
void slide_team_run(uint32_t threads, SlideTeamFunc func, void *shared);
