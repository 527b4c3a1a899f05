/* A catalogue is a set of unit-cost pattern databases from which many partitions can be put
 * together, for every cell of the goal's blank (after Clausecker and Reinefeld). Which of them are
 * strongest differs from board to board. */
#pragma once

#include "heuristic/pdb/partition.h"

/* The patterns of the catalogue that goes with a usual partition, such as "6-6-6-6", as an array of
 * SlidePattern with the most useful first. */
GArray *slide_catalogue_new(SlideSize size, const char *usual_partition);
