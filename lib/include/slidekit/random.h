/* Random numbers that a seed fixes, on every platform and in every release. */
#pragma once

#include <slidekit/base.h>

G_BEGIN_DECLS

/* A random stream. Start one with `SlideRandom random = {seed};`. */
typedef struct {
    uint64_t state;
} SlideRandom;

/* Uniform in 0 to bound - 1. `bound` must not be 0. */
SLIDE_API uint64_t slide_random_below(SlideRandom *random, uint64_t bound);

G_END_DECLS
