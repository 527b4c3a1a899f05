/* For LD_PRELOAD: fails one operation on the files under a folder with EIO.
 *
 * FAILING_FOLDER is that folder's absolute path, and FAILING_CALL counts the operations on it
 * from 1. Once that one has failed, the file FAILING_FOLDER.failed exists. With FAILING_CALL=locks,
 * flock() is unsupported. */
#undef _FORTIFY_SOURCE /* which would define some of these functions itself */

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fails(const char *path) {
    static atomic_long calls = 0;
    const char *folder = getenv("FAILING_FOLDER");
    const char *call = getenv("FAILING_CALL");
    if (!folder || !call || strncmp(path, folder, strlen(folder)) != 0 ||
        ++calls != strtol(call, NULL, 10))
        return false;
    char mark[PATH_MAX];
    snprintf(mark, sizeof mark, "%s.failed", folder);
    mknod(mark, S_IFREG | 0666, 0);
    errno = EIO;
    return true;
}

static bool fails_on(int file) {
    char name[32];
    char path[PATH_MAX] = "";
    snprintf(name, sizeof name, "/proc/self/fd/%d", file);
    return readlink(name, path, sizeof path - 1) > 0 && fails(path);
}

/* The C library's function of that name. */
#define REAL(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses)
#define WRAP(type, name, parameters, arguments, condition, failure) \
    type name parameters {                                          \
        return condition ? failure : REAL(name) arguments;          \
    }

#define WRAP_OPEN(name)                                                 \
    int name(const char *path, int flags, ...) {                        \
        va_list rest;                                                   \
        va_start(rest, flags);                                          \
        const mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0; \
        va_end(rest);                                                   \
        return fails(path) ? -1 : REAL(name)(path, flags, mode);        \
    }

/* clang-format off */
/* The analyser of clang-tidy 14 misses va_start() in all but the first file that it is given. */
WRAP_OPEN(open)   // NOLINT(clang-analyzer-valist.Uninitialized)
WRAP_OPEN(open64) // NOLINT(clang-analyzer-valist.Uninitialized)
WRAP(FILE *, fopen, (const char *path, const char *mode), (path, mode), fails(path), NULL)
WRAP(DIR *, opendir, (const char *path), (path), fails(path), NULL)
WRAP(int, access, (const char *path, int mode), (path, mode), fails(path), -1)
WRAP(int, stat, (const char *path, struct stat *status), (path, status), fails(path), -1)
WRAP(int, stat64, (const char *path, struct stat64 *status), (path, status), fails(path), -1)
WRAP(int, lstat, (const char *path, struct stat *status), (path, status), fails(path), -1)
WRAP(int, rename, (const char *from, const char *to), (from, to), fails(to), -1)
WRAP(int, link, (const char *from, const char *to), (from, to), fails(to), -1)
WRAP(int, unlink, (const char *path), (path), fails(path), -1)
WRAP(int, fstat, (int file, struct stat *status), (file, status), fails_on(file), -1)
WRAP(int, fsync, (int file), (file), fails_on(file), -1)
WRAP(int, fdatasync, (int file), (file), fails_on(file), -1)
WRAP(ssize_t, read, (int file, void *data, size_t bytes), (file, data, bytes), fails_on(file), -1)
WRAP(ssize_t, pread, (int file, void *data, size_t bytes, off_t at), (file, data, bytes, at), fails_on(file), -1)
WRAP(ssize_t, write, (int file, const void *data, size_t bytes), (file, data, bytes), fails_on(file), -1)
/* clang-format on */

int flock(int file, int operation) {
    const char *call = getenv("FAILING_CALL");
    errno = ENOLCK;
    return call && strcmp(call, "locks") == 0 ? -1 : REAL(flock)(file, operation);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses)
