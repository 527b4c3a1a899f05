#include "experiment/file_as_run.h"

#include "cli/checksum.h"
#include "cli/folder.h"
#include "cli/writer.h"

#include <stdlib.h>
#include <string.h>

static void append_value(GString *text, const char *value) {
    const char *quote = !strpbrk(value, ",#'\"") ? "" : strchr(value, '"') ? "'" : "\"";
    g_autofree char *line = g_strdelimit(g_strdup(value), "\n", '/'); /* only a goal has rows */
    g_string_append_printf(text, "%s%s%s", quote, g_strdelimit(line, "\r", ' '), quote);
}

static void append_section(GString *text, const char *kind, const NamedSettings *named,
                           const GArray *keys) {
    g_autoptr(GString) name = g_string_new(named->name);
    g_string_replace(name, " #", " ", 0); /* which would begin a comment */
    g_string_append_printf(text, "\n[%s %s]\n", kind, name->str);
    for (guint i = 0; i < keys->len; i++) {
        const Key key = key_at(keys, i);
        const char *value = key_setting(&named->settings, key).text;
        if (!value)
            continue;
        char *absolute =
            key.id == OPT_INSTANCES || key.id == OPT_GOAL_FILE ? realpath(value, NULL) : NULL;
        g_string_append_printf(text, "%s = ", key.name);
        append_value(text, absolute ? absolute : value);
        g_string_append_c(text, '\n');
        free(absolute);
    }
}

static void append_plugins(GString *text, const GArray *solvers) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < 2 * solvers->len; i++) {
        const Settings *settings = &named_settings_at(solvers, i / 2)->settings;
        const char *path =
            plugin_of(i % 2 ? heuristic_setting(settings) : algorithm_setting(settings));
        if (path && g_hash_table_add(seen, (char *)path))
            append_value(g_string_append(text, g_hash_table_size(seen) > 1
                                                   ? ", "
                                                   : "\n[experiment]\nplugin = "),
                         path);
    }
    g_string_append(text, g_hash_table_size(seen) > 0 ? "\n" : "");
}

bool write_file_as_run(const Experiment *experiment, Manifest *manifest, const char *folder) {
    g_autoptr(GString) text = g_string_new("# The experiment of the last run in this folder, with "
                                           "its sweeps and options written out.\n");
    append_plugins(text, experiment->solvers);
    g_autoptr(GArray) of_sets = list_keys(set_keys);
    g_autoptr(GArray) of_solvers = list_keys(solver_keys);
    for (guint i = 0; i < experiment->sets->len; i++)
        append_section(text, "set", named_settings_at(experiment->sets, i), of_sets);
    for (guint i = 0; i < experiment->solvers->len; i++)
        append_section(text, "solver", named_settings_at(experiment->solvers, i), of_solvers);

    g_autofree char *path = find_own_path(folder, "experiment", ".ini",
                                          manifest_number(manifest, HEAD, "experiment-checksum"));
    manifest_put_number(manifest, HEAD, "experiment-checksum", checksum(0, text->str, text->len));
    return path && write_whole_file(path, text->str, text->len);
}
