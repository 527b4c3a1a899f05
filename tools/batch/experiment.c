/* Not GKeyFile: that lets a repeated key win silently and knows no line numbers. */
#include "batch/experiment.h"

#include "cli/messages.h"

#include <string.h>

#define SET_KEYS OPT_INSTANCES, OPT_LAYOUT, OPT_SIZE, OPT_GOAL, GENERATOR_OPTIONS
#define SOLVER_KEYS SEARCH_OPTIONS, LIMIT_OPTIONS

static const OptionId set_keys[] = {SET_KEYS, OPT_END};
static const OptionId solver_keys[] = {SOLVER_KEYS, OPT_END};
static const OptionId all_keys[] = {SET_KEYS, SOLVER_KEYS, OPT_END};

typedef struct {
    const char *path;
    Experiment *experiment;
    Settings shared;
    bool has_shared;
    bool plugins_only; /* on the first reading, so that any line may name what they bring */
    Settings *section; /* NULL before the first */
    const OptionId *keys;
} Loader;

G_GNUC_PRINTF(2, 3) static bool fail(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(SLIDE_ERROR, SLIDE_ERROR_INVALID, format, arguments));
    va_end(arguments);
    return false;
}

static Settings *add_section(Experiment *experiment, GArray *sections, const char *name) {
    const Section section = {.name = g_string_chunk_insert(experiment->strings, name)};
    g_array_append_vals(sections, &section, 1);
    return &g_array_index(sections, Section, sections->len - 1).settings;
}

static bool open_section(Loader *loader, char *heading, GError **error) {
    if (strcmp(heading, "experiment") == 0) {
        if (loader->has_shared)
            return fail(error, "[experiment] appears twice; merge the two");
        loader->has_shared = true;
        loader->section = &loader->shared;
        loader->keys = all_keys;
        return true;
    }
    const bool of_set = g_str_has_prefix(heading, "set ");
    if (!of_set && !g_str_has_prefix(heading, "solver "))
        return fail(error, "[%.40s] is no section; use [experiment], [set NAME] or [solver NAME]",
                    heading);
    const char *name = g_strchug(strchr(heading, ' '));
    GArray *sections = of_set ? loader->experiment->sets : loader->experiment->solvers;
    for (guint i = 0; i < sections->len; i++)
        if (strcmp(g_array_index(sections, Section, i).name, name) == 0)
            return fail(error, "the name '%.40s' appears twice; choose another", name);
    loader->section = add_section(loader->experiment, sections, name);
    loader->keys = of_set ? set_keys : solver_keys;
    return true;
}

static bool set_key(Loader *loader, const char *key, const char *value, GError **error) {
    if (!loader->section)
        return fail(error, "'%.40s' stands before any section; begin with [experiment]", key);
    const OptionId id = option_named(loader->keys, key);
    if (loader->plugins_only && id != OPT_PLUGIN)
        return true;
    if (id == OPT_END) {
        const char *nearest = nearest_option(all_keys, key);
        if (option_named(all_keys, key) != OPT_END)
            return fail(error, "'%s' does not belong in this section; move it to [experiment]",
                        key);
        return nearest ? fail(error, "there is no key '%.40s'; did you mean '%s'?", key, nearest)
                       : fail(error, "there is no key '%.40s'; see slidekit run --help", key);
    }
    if (is_set(loader->section, id))
        return fail(error, "'%s' appears twice in this section; keep one", key);

    g_autofree char *folder = g_path_get_dirname(loader->path);
    g_autofree char *text = (id == OPT_INSTANCES || id == OPT_PLUGIN) && !g_path_is_absolute(value)
                                ? g_build_filename(folder, value, NULL)
                                : g_strdup(value);
    if (id == OPT_INSTANCES && !g_file_test(text, G_FILE_TEST_EXISTS))
        return fail(error, "there is no file %s; the path is relative to the experiment", text);
    const char *kept = g_string_chunk_insert(loader->experiment->strings, text);
    if (settings_set(loader->section, id, kept, error))
        return true;
    g_prefix_error(error, "%s: ", key);
    return false;
}

static bool read_line(Loader *loader, char *line, GError **error) {
    char *comment = strchr(line, '#');
    while (comment && comment > line && !g_ascii_isspace(comment[-1]))
        comment = strchr(comment + 1, '#');
    if (comment)
        *comment = '\0';
    g_strstrip(line);
    if (line[0] == '\0' || line[0] == ';')
        return true;
    if (line[0] == '[' && g_str_has_suffix(line, "]")) {
        line[strlen(line) - 1] = '\0';
        return open_section(loader, g_strchomp(g_strchug(line + 1)), error);
    }
    char *equals = strchr(line, '=');
    if (!equals)
        return fail(error, "expected 'key = value' or a [section], not '%.40s'", line);
    *equals = '\0';
    return set_key(loader, g_strchomp(line), g_strchug(equals + 1), error);
}

/* Puts the shared settings behind each section's; with no section, they make one. */
static void inherit(Loader *loader, GArray *sections, const char *default_name) {
    if (sections->len == 0)
        add_section(loader->experiment, sections, default_name);
    for (guint i = 0; i < sections->len; i++) {
        Settings *own = &g_array_index(sections, Section, i).settings;
        Settings merged = loader->shared;
        settings_override(&merged, own);
        *own = merged;
    }
}

static Experiment *load(const char *path, bool plugins_only) {
    g_autoptr(GError) error = NULL;
    g_autofree char *text = slide_text_load(path, &error);
    if (!text) {
        complain_about(path, error);
        return NULL;
    }
    g_autoptr(Experiment) experiment = g_new(Experiment, 1);
    *experiment = (Experiment){g_array_new(FALSE, FALSE, sizeof(Section)),
                               g_array_new(FALSE, FALSE, sizeof(Section)), g_string_chunk_new(256)};
    Loader loader = {.path = path, .experiment = experiment, .plugins_only = plugins_only};
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (size_t i = 0; lines[i]; i++) {
        if (!read_line(&loader, lines[i], &error)) {
            complain(EXIT_BAD_INPUT, "%s: line %zu: %s", path, i + 1, error->message);
            return NULL;
        }
    }
    const char *algorithm = loader.shared.of[OPT_ALGORITHM].text;
    inherit(&loader, experiment->sets, "main");
    inherit(&loader, experiment->solvers, algorithm ? algorithm : "auto");
    return g_steal_pointer(&experiment);
}

Experiment *experiment_load(const char *path) {
    g_autoptr(Experiment) first = load(path, true);
    return first ? load(path, false) : NULL;
}

void experiment_free(Experiment *experiment) {
    if (!experiment)
        return;
    g_array_unref(experiment->sets);
    g_array_unref(experiment->solvers);
    g_string_chunk_free(experiment->strings);
    g_free(experiment);
}
