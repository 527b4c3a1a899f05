/* What makes two solvers the same one, whatever their names. */
#pragma once

#include "experiment/manifest.h"

/* A checksum of the plugin files that a solver comes from; 0 if it is all built in. It complains of
 * a file that cannot be read. */
uint64_t checksum_of_plugins(const Settings *settings);

/* The same for the file that its parameter `network` names. */
uint64_t checksum_of_network(const Settings *settings);

/* describe_settings() without the keys that have their default values, so that "algorithm=astar
 * weight=1" and "algorithm=astar" are one solver. Free it with g_free(). */
char *describe_essentials(const NamedSettings *solver);

/* Cuts the limits off a text from describe_settings(), and gives their values; 0 for none. */
void split_off_limits(char *settings, double limits[LIMITS]);

/* Whether the limit may now stop fewer rows. The default memory limit depends on the machine, so a
 * change from or to it counts. */
bool is_raised(size_t limit, double before, double now);
