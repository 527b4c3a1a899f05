#pragma once

#include <stdbool.h>

/* Whether two words differ by no more than a slip of the fingers. */
bool is_near(const char *typed, const char *name);
