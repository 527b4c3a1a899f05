/* Instances from a seed. */
#pragma once

#include "boards/instance.h"

/* Whether the settings describe boards that can be made. False after a complaint. */
bool check_generator(const Settings *settings);

/* Follows --size, --goal, --count, --seed, --walk and --depth. Complains if it cannot. */
void generate_instances(const Settings *settings, InstanceFunc func, void *data);
