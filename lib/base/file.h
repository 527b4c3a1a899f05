#pragma once

#include <errno.h>
#include <stdbool.h>
#include <sys/stat.h>

/* Whether there is surely no such file. g_file_test() also says so after an I/O error, which on a
 * network disk may pass a moment later. */
static inline bool slide_file_is_absent(const char *path) {
    struct stat status;
    return stat(path, &status) != 0 && (errno == ENOENT || errno == ENOTDIR);
}
