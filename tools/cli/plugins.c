#include "cli/plugins.h"

#include <limits.h>
#include <stdlib.h>

static GHashTable *loaded = NULL;  /* interned paths */
static GHashTable *origins = NULL; /* from a plugin's SlideInfo to the plugin's path */
static EntryCheck entry_check = NULL;

static void note_origins(const char *path) {
    const SlideInfo *(*const lists[])(const SlideRegistry *, size_t) = {slide_registry_algorithm,
                                                                        slide_registry_heuristic};
    const SlideInfo *info = NULL;
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++)
        for (size_t i = 0; (info = lists[list](registry(), i)); i++)
            if (!lists[list](NULL, i) && !plugin_of(info))
                g_hash_table_insert(origins, (void *)info, (char *)path);
}

SlideRegistry *registry(void) {
    static SlideRegistry *own = NULL;
    if (!own)
        own = slide_registry_new();
    return own;
}

const SlideInfo *registry_entry(size_t index) {
    size_t algorithms = 0;
    while (slide_registry_algorithm(registry(), algorithms))
        algorithms++;
    return index < algorithms ? slide_registry_algorithm(registry(), index)
                              : slide_registry_heuristic(registry(), index - algorithms);
}

void set_entry_check(EntryCheck check) {
    entry_check = check;
}

static bool check_entries(GError **error) {
    for (size_t i = 0; entry_check && registry_entry(i); i++)
        if (!entry_check(registry_entry(i), error))
            return false;
    return true;
}

bool load_plugin(const char *path, GError **error) {
    if (!loaded) {
        loaded = g_hash_table_new(NULL, NULL);
        origins = g_hash_table_new(NULL, NULL);
    }
    char resolved[PATH_MAX]; /* ".." must follow symbolic links, as it does for the system */
    const char *absolute = g_intern_string(realpath(path, resolved) ? resolved : path);
    if (g_hash_table_contains(loaded, absolute))
        return true;
    if (!slide_registry_load_plugin(registry(), absolute, error) || !check_entries(error)) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    g_hash_table_add(loaded, (char *)absolute);
    note_origins(absolute);
    return true;
}

const char *plugin_of(const SlideInfo *info) {
    return origins ? g_hash_table_lookup(origins, info) : NULL;
}
