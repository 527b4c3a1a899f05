/* This parser is not GOption or getopt, because a board may begin with a dash, an abbreviation that
 * works today would break when an option is added, and a mistyped option deserves a suggestion. */
#include "cli/arguments.h"

#include "cli/messages.h"
#include "cli/parameters.h"

#include <string.h>

static bool is_option(const char *argument) {
    return argument[0] == '-' && g_ascii_isalpha(argument[argument[1] == '-' ? 2 : 1]);
}

static bool complain_of_unknown(const Command *command, const char *argument, const char *name) {
    const char *nearest = nearest_option(command->options, name);
    if (nearest)
        return complain(EXIT_BAD_INPUT, "%s has no option %.40s; did you mean --%s?", command->name,
                        argument, nearest);
    return complain(EXIT_BAD_INPUT, "%s has no option %.40s; see slidekit %s --help", command->name,
                    argument, command->name);
}

/* An alias may be repeated, like any option, and the last one wins. If --param is among them, two
 * values for one parameter are more likely a mistake, such as an attempt at a sweep. */
static bool check_no_conflict(const Settings *settings, bool by_alias, const char *name,
                              const char *text, GError **error) {
    const char *earlier = parameter_setting(settings, name);
    if (!earlier || (by_alias && earlier == settings->of[alias_of(name)->id].text))
        return true;
    g_autofree char *first = canonical_parameter(NULL, name, earlier);
    g_autofree char *second = canonical_parameter(NULL, name, text);
    return g_str_equal(first, second) ||
           reject(error, "%s is given as both '%.40s' and '%.40s'; keep one", name, earlier, text);
}

/* Takes --param NAME=VALUE, or an alias and its value, which is NULL for a flag. */
static bool take_parameter(OptionId id, const char *value, bool checked, Settings *settings,
                           GError **error) {
    const char *name = all_options[id].name;
    const char *text = value ? value : "true";
    if (id == OPT_PARAM) {
        const char *equals = strchr(text, '=');
        if (!equals)
            return reject(error, "'%.40s' is not valid; give NAME=VALUE, as in weight=2", text);
        g_autofree char *before = g_strndup(text, (size_t)(equals - text));
        name = g_intern_string(before);
        text = equals + 1;
    }
    if ((checked && !check_parameter_value(name, text, error)) ||
        !check_no_conflict(settings, id != OPT_PARAM, name, text, error))
        return false;
    settings->of[id].text = text; /* only to show which option gave it */
    return settings_put_parameter(settings, name, text) ||
           reject(error, "at most %zu parameters can be given", G_N_ELEMENTS(settings->parameters));
}

static bool may_be_repeated(OptionId id) {
    return id == OPT_INSTANCES || id == OPT_REDO || id == OPT_SOLVERS || id == OPT_SETS;
}

static void add_text(Settings *settings, OptionId id, const char *text) {
    static GArray *texts[OPTIONS]; /* last as long as the arguments do */
    texts[id] = texts[id] ? texts[id] : g_array_new(TRUE, FALSE, sizeof text);
    settings->of[id].each = (const char *const *)(void *)g_array_append_val(texts[id], text)->data;
}

static bool take_value(const Command *command, OptionId id, const char *value, Settings *settings,
                       GError **error) {
    const bool may_be_list = command->listed && id != OPT_PLUGIN &&
                             option_named(command->listed, all_options[id].name) != OPT_END;
    if (id == OPT_PARAM || is_alias(id))
        return take_parameter(id, value, !may_be_list, settings, error);
    value = value ? value : "true";
    if (may_be_repeated(id))
        add_text(settings, id, value);
    else if (!may_be_list)
        return settings_set(settings, id, value, error);
    settings->of[id].text = value;
    return true;
}

/* Takes the option at `*next`, and its value, and advances past them. */
static bool take_option(const Command *command, char ***next, Settings *settings) {
    const char *argument = *(*next)++;
    if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0)
        return settings_set(settings, OPT_HELP, "", NULL);
    const char *start = argument + strspn(argument, "-");
    g_autofree char *name = g_strndup(start, strcspn(start, "="));
    const OptionId id = argument[1] == '-' ? option_named(command->options, name) : OPT_END;
    if (id == OPT_END)
        return complain_of_unknown(command, argument, name);

    const Option *option = &all_options[id];
    const char *value = strchr(start, '=');
    if (!option->argument && value)
        return complain(EXIT_BAD_INPUT, "--%s takes no value; give it alone", name);
    if (option->argument && !value && (!**next || g_str_has_prefix(**next, "--")))
        return complain(EXIT_BAD_INPUT, "--%s needs a value: --%s %s", name, name,
                        option->argument);
    if (option->argument)
        value = value ? value + 1 : *(*next)++;

    g_autoptr(GError) error = NULL;
    return take_value(command, id, value, settings, &error) ||
           complain(EXIT_BAD_INPUT, "--%s: %s", name, error->message);
}

/* Plugins are loaded first, wherever they stand, because other options may use their names. */
static bool take_plugins(const Command *command, char **arguments, Settings *settings) {
    for (char **next = arguments; *next && strcmp(*next, "--") != 0;) {
        if (strcmp(*next, "--plugin") != 0 && !g_str_has_prefix(*next, "--plugin="))
            next++;
        else if (!take_option(command, &next, settings))
            return false;
    }
    return true;
}

bool parse_arguments(const Command *command, char **arguments, Settings *settings) {
    if (!take_plugins(command, arguments, settings))
        return false;
    char **operand = arguments;
    bool options_ended = false;
    for (char **next = arguments; *next;) {
        if (!options_ended && strcmp(*next, "--") == 0) {
            options_ended = true;
            next++;
        } else if (options_ended || !is_option(*next)) {
            *operand++ = *next++;
        } else if (!take_option(command, &next, settings)) {
            return false;
        }
    }
    *operand = NULL;
    if (arguments[0] && !command->operands[0] && !is_set(settings, OPT_HELP))
        return complain(EXIT_BAD_INPUT, "%s takes only options, not '%.40s'; for example: %s",
                        command->name, arguments[0], command->example);
    return true;
}
