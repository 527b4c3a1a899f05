#include "base/mapped_files.h"

#include "base/checksum.h"
#include "base/error.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* A write sets the file's time as it begins, so that time counts as verified only once it is this
 * old. */
enum { SETTLED_SECONDS = 2 };

typedef struct {
    const uint64_t *data;
    size_t bytes;
    uint64_t checksum;
    int file;
    char *path;
    struct timespec modified; /* when the content was last known to be right */
    bool has_changed;
} Mapping;

bool slide_watch_mapping(const SlideBuffer *buffer, int file, const char *path) {
    struct stat status;
    const int copy = fstat(file, &status) == 0 ? fcntl(file, F_DUPFD_CLOEXEC, 0) : -1;
    if (copy < 0)
        return false;
    const uint64_t *data = buffer->data;
    const Mapping mapping = {data,           buffer->bytes,  data[0], copy,
                             g_strdup(path), status.st_mtim, false};
    buffer->budget->mappings =
        g_slist_prepend(buffer->budget->mappings, g_memdup2(&mapping, sizeof mapping));
    return true;
}

void slide_forget_mapping(const SlideBuffer *buffer) {
    for (GSList *link = buffer->budget->mappings; link; link = link->next) {
        Mapping *mapping = link->data;
        if (mapping->data != buffer->data)
            continue;
        buffer->budget->mappings = g_slist_delete_link(buffer->budget->mappings, link);
        close(mapping->file);
        g_free(mapping->path);
        g_free(mapping);
        return;
    }
}

/* A file that was only touched, or written with the same bytes, is still good. So is one whose
 * status cannot be had, as after another machine removed it: a read of it either gives the verified
 * bytes, or fails. */
static void inspect(Mapping *mapping) {
    struct stat status;
    if (mapping->has_changed || fstat(mapping->file, &status) != 0 ||
        (status.st_mtim.tv_sec == mapping->modified.tv_sec &&
         status.st_mtim.tv_nsec == mapping->modified.tv_nsec))
        return;
    mapping->has_changed =
        (uint64_t)status.st_size != mapping->bytes ||
        slide_checksum(mapping->data + 1, mapping->bytes - sizeof *mapping->data) !=
            mapping->checksum;
    if (llabs(time(NULL) - status.st_mtim.tv_sec) >= SETTLED_SECONDS)
        mapping->modified = status.st_mtim;
}

bool slide_check_mappings(SlideBudget *budget, GError **error) {
    for (const GSList *link = budget->mappings; link; link = link->next) {
        Mapping *mapping = link->data;
        inspect(mapping);
        if (mapping->has_changed)
            return slide_fail(error, SLIDE_ERROR_IO,
                              "the table %s changed while it was in use; run this again",
                              mapping->path);
    }
    return true;
}
