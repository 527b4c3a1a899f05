/* What a Linux system grants this process. `root` is "/", or a tree that a test prepared. */
#pragma once

#include <stdint.h>

/* The available memory in bytes, or what this process's cgroups or Slurm job have left if that is
 * less. */
uint64_t slide_machine_memory(const char *root);

/* The number of CPUs that this process's cgroups allow, rounded up; UINT64_MAX if there is no
 * quota. */
uint64_t slide_machine_cpu_quota(const char *root);
