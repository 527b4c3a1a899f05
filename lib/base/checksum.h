#pragma once

#define XXH_INLINE_ALL
#include <stdint.h>
#include <xxhash.h>

/* That of every stored file. */
static inline uint64_t slide_checksum(const void *data, size_t bytes) {
    return XXH3_64bits(data, bytes);
}
