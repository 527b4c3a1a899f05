/* Keeps the cache folder within its size limit. A file's access time is that of its last use.
 */
#pragma once

#include "base/monitor.h"

/* Removes the least recently used databases until the rest fit, but none of the files named in
 * `in_use`, which ends with NULL. */
void slide_cache_evict(const char *const *in_use, const SlideMonitor *monitor);
