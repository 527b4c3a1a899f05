/* The names of sets and solvers, such as "astar[weight=2]", and the patterns that choose among
 * them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The length of the part before the brackets. */
size_t section_name_length(const char *name);

/* Whether a pattern matches the name, or its part before the brackets. In a pattern, * stands for
 * any text and ? for any character; brackets stand for themselves. */
bool name_matches(const char *pattern, const char *name);

/* Whether any of the patterns, which end in NULL, matches. If the list itself is NULL, every name
 * is chosen. */
bool is_chosen(const char *const *patterns, const char *name);
