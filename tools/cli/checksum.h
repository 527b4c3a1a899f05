#pragma once

#define XXH_INLINE_ALL
#include <stdint.h>
#include <string.h>
#include <xxhash.h>

/* The checksum of the bytes, chained after the checksum `so_far`. A chain starts from 0. */
static inline uint64_t checksum(uint64_t so_far, const void *data, size_t bytes) {
    return XXH3_64bits_withSeed(data, bytes, so_far);
}

/* A GHashTable without a hash function keeps its keys' bits, and so can keep numbers. */
static inline void *checksum_as_key(uint64_t sum) {
    return (void *)(uintptr_t)sum; // NOLINT(performance-no-int-to-ptr)
}

static inline uint64_t checksum_with_text(uint64_t sum, const char *text) {
    return checksum(sum, text, strlen(text) + 1);
}
