#include "experiment/solver_identity.h"

#include "cli/checksum.h"
#include "cli/messages.h"

#include <math.h>
#include <string.h>

/* Leaves the sum as it is if `path` is NULL. */
static uint64_t add_file(uint64_t sum, const char *path) {
    g_autofree char *content = NULL;
    gsize bytes = 0;
    g_autoptr(GError) error = NULL;
    if (path && g_file_get_contents(path, &content, &bytes, &error))
        return checksum(sum, content, bytes);
    if (error)
        complain_about(NULL, error);
    return sum;
}

uint64_t checksum_of_plugins(const Settings *settings) {
    return add_file(add_file(0, plugin_of(algorithm_setting(settings))),
                    plugin_of(heuristic_setting(settings)));
}

uint64_t checksum_of_network(const Settings *settings) {
    const SlideInfo *heuristic = heuristic_setting(settings);
    const bool takes_one = g_str_equal(algorithm_setting(settings)->name, "anytime") ||
                           (heuristic && g_str_equal(heuristic->name, "learned"));
    return takes_one ? add_file(0, key_setting(settings, parameter_key("network")).text) : 0;
}

static bool is_default(const Settings *settings, Key key, const char *canonical) {
    if (!key.parameter)
        return (key.id == OPT_COST || key.id == OPT_ALGORITHM) && settings->of[key.id].number == 0;
    const SlideParameter *declared = declared_parameter(settings, key.parameter);
    if (!declared || !declared->default_value)
        return !declared; /* a solver takes what it does not declare only if that asks for nothing
                           */
    g_autofree char *usual = canonical_parameter(settings, key.parameter, declared->default_value);
    return g_str_equal(usual, canonical);
}

char *describe_essentials(const NamedSettings *solver) {
    g_autoptr(GArray) keys = list_keys(solver_keys);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < keys->len; i++) {
        const Key key = key_at(keys, i);
        const Value value = key_setting(&solver->settings, key);
        g_autofree char *canonical = value.text && key.id != OPT_REPETITIONS
                                         ? canonical_setting(&solver->settings, key, &value)
                                         : NULL;
        if (canonical && !is_default(&solver->settings, key, canonical))
            g_string_append_printf(text, "%s%s=%s", text->len ? " " : "", key.name, canonical);
    }
    return g_string_free(text, FALSE);
}

void split_off_limits(char *settings, double limits[LIMITS]) {
    for (size_t limit = LIMITS; limit-- > 0;) {
        const OptionId id = limit_options[limit];
        char *space = strrchr(settings, ' ');
        const char *word = space ? space + 1 : settings;
        g_autofree char *prefix = g_strconcat(all_options[id].name, "=", NULL);
        Settings parsed = {0};
        limits[limit] = 0;
        if (!g_str_has_prefix(word, prefix) ||
            !settings_set(&parsed, id, word + strlen(prefix), NULL))
            continue;
        limits[limit] = fmax(parsed.of[id].amount, (double)parsed.of[id].number);
        *(space ? space : settings) = '\0';
    }
}

bool is_raised(size_t limit, double before, double now) {
    if (before == 0)
        return now > 0 && limit_options[limit] == OPT_MEMORY_LIMIT;
    return now == 0 || now > before;
}
