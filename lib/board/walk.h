#pragma once

#include "board/geometry.h"

#include <slidekit/generate.h>

/* Makes `steps` random moves, none undoing the one before (at first `last`) unless it must.
 * Returns the final move. */
SlideMove slide_walk(SlideSize size, SlideRandom *random, uint64_t steps, SlideMove last,
                     uint32_t *tiles);
