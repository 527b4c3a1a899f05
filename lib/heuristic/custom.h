/* A user's estimate, behind the interface of the built-in heuristics. */
#pragma once

#include "heuristic/heuristic.h"

#include <slidekit/plugin.h>

/* Begins with a SlideInfo that is still to be filled in. Free it with g_free(). */
SlideInfo *slide_custom_heuristic_new(SlideEstimateFunc estimate, SlideSetupFunc setup,
                                      GDestroyNotify destroy, void *user_data);
