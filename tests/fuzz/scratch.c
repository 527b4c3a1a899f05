#include "scratch.h"

#include <glib/gstdio.h>
#include <stdlib.h>

void empty_fuzz_folder(void) {
    g_autoptr(GDir) folder = g_dir_open(fuzz_folder(), 0, NULL);
    for (const char *name = NULL; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(fuzz_folder(), name, NULL);
        g_remove(path);
    }
}

static void remove_folder(void) {
    empty_fuzz_folder();
    g_rmdir(fuzz_folder());
}

const char *fuzz_folder(void) {
    static char *folder = NULL;
    if (!folder) {
        folder = g_dir_make_tmp("slidekit-fuzz-XXXXXX", NULL);
        atexit(remove_folder);
    }
    return folder;
}

const char *fuzz_file(const char *name, const void *data, size_t bytes) {
    g_autofree char *path = g_build_filename(fuzz_folder(), name, NULL);
    g_assert_true(g_file_set_contents_full(path, bytes ? data : "", (gssize)bytes,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return g_intern_string(path);
}
