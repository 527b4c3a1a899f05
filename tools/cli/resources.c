#include "cli/resources.h"

#include <glib.h>

char *resource_path(const char *relative) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (!program)
        program = g_find_program_in_path(g_get_prgname());
    g_autofree char *folder = g_path_get_dirname(program ? program : "");
    g_autofree char *path = g_build_filename(folder, BIN_TO_SHARE, relative, NULL);
    return g_canonicalize_filename(path, NULL);
}
