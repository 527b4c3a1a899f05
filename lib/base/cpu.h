#pragma once

#include <stdbool.h>

/* Whether SLIDE_AVX2 functions may run: the CPU has the instructions, and the user allows it. */
bool slide_use_avx2(void);
