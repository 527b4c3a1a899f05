/* Values gathered by their place in a series, to be drawn as their mean and range. */
#pragma once

#include "plots/figure.h"

typedef struct Groups Groups;

/* A place has one coordinate or two. */
Groups *groups_new(size_t coordinates);
void groups_add(Groups *groups, Series *series, const double *place, double value, double weight);

/* Adds to the series, in the order of the places, the points: place, mean, least, most.
 * Frees the groups. */
void groups_finish(Groups *groups);
