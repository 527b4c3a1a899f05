/* Instances from operands: boards, files, and - for standard input. */
#pragma once

#include "boards/instance.h"

/* With no operand, reads standard input. Complains of what is bad and goes on with the rest. */
void read_instances(char **operands, const Settings *settings, InstanceFunc func, void *data);
