#pragma once

#define XXH_INLINE_ALL
#include <stdint.h>
#include <xxhash.h>

/* Of the bytes, and of whatever `so_far` is the checksum of. It starts at 0. */
static inline uint64_t checksum(uint64_t so_far, const void *data, size_t bytes) {
    return XXH3_64bits_withSeed(data, bytes, so_far);
}
