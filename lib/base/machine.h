/* What a Linux system grants this process. `root` is "/", or a tree that a test prepared. */
#pragma once

#include <stdint.h>

/* Free memory, or less where a cgroup of this process has less left. */
uint64_t slide_machine_memory(const char *root);

/* The CPUs' worth of time that this process's cgroups allow, rounded up; UINT64_MAX for any. */
uint64_t slide_machine_cpu_quota(const char *root);
