#include "cli/help.h"

#include "cli/parameters.h"
#include "cli/writer.h"

enum { OPTION_INDENT = 26 };

char *describe_parameter(const SlideParameter *parameter) {
    g_autofree char *takes = slide_parameter_describe(parameter);
    GString *text = g_string_new(parameter->summary);
    g_string_append_printf(text, "%s(%s", text->len ? " " : "", takes);
    if (parameter->default_value)
        g_string_append_printf(text, "; default %s", parameter->default_value);
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}

/* The first declaration of an alias's parameter. The names of all who declare it go to `owners`. */
static const SlideParameter *find_aliased(OptionId id, GString *owners) {
    const SlideParameter *first = NULL;
    for (size_t i = 0; registry_entry(i); i++) {
        const SlideParameter *parameter =
            slide_parameter_find(slide_entry_parameters(registry_entry(i)), all_options[id].name);
        if (parameter)
            g_string_append_printf(owners, "%s%s", first ? ", " : "", registry_entry(i)->name);
        first = first ? first : parameter;
    }
    return first;
}

static char *describe_alias(OptionId id) {
    g_autoptr(GString) owners = g_string_new(NULL);
    const SlideParameter *parameter = find_aliased(id, owners);
    g_autofree char *description =
        all_options[id].argument ? describe_parameter(parameter) : g_strdup(parameter->summary);
    return g_strdup_printf("for %s: %s", owners->str, description);
}

char *list_option_words(OptionId id, const char *separator) {
    const Option *option = &all_options[id];
    g_autoptr(GPtrArray) words = id == OPT_PARAM ? list_parameter_names() : g_ptr_array_new();
    for (size_t i = 0; option->choice && option->choice(i); i++)
        g_ptr_array_add(words, (char *)option->choice(i));
    g_autoptr(GString) owners = g_string_new(NULL);
    const char *const *choices = is_alias(id) ? find_aliased(id, owners)->choices : NULL;
    for (; choices && *choices; choices++)
        g_ptr_array_add(words, (char *)*choices);
    g_ptr_array_add(words, NULL);
    return g_strjoinv(separator, (char **)words->pdata);
}

char *describe_option(const Command *command, OptionId id) {
    for (const OwnHelp *own = command->own_help; own && own->id != OPT_END; own++)
        if (own->id == id)
            return g_strdup(own->help);
    if (is_alias(id))
        return describe_alias(id);
    g_autofree char *words = list_option_words(id, ", ");
    return g_strconcat(all_options[id].help, *words ? ": " : "", words, NULL);
}

void append_wrapped(GString *text, size_t indent, const char *words) {
    const char *newline = strrchr(text->str, '\n');
    size_t column = newline ? strlen(newline + 1) : text->len;
    g_auto(GStrv) list = g_strsplit_set(words, " \n", 0);
    for (char **word = list; *word && *words; word++) {
        if (column > indent && column + 1 + strlen(*word) > HELP_WIDTH) {
            g_string_append_c(text, '\n');
            column = 0;
        }
        const size_t gap = column < indent ? indent - column : 1;
        g_string_append_printf(text, "%*s%s", (int)gap, "", *word);
        column += gap + strlen(*word);
    }
    g_string_append_c(text, '\n');
}

void print_command_help(const char *program, const Command *command) {
    GString *help = standard_output()->text;
    g_string_append_printf(help, "Usage: %s %s [OPTION]... %s\n%s.\n%s\nOptions:\n", program,
                           command->name, command->operands, command->summary,
                           command->details ? command->details : "");
    for (const OptionId *id = command->options; *id != OPT_END; id++) {
        const Option *option = &all_options[*id];
        g_autofree char *usage = g_strjoin(" ", option->name, option->argument, NULL);
        g_autofree char *description = describe_option(command, *id);
        g_string_append_printf(help, "  --%s", usage);
        append_wrapped(help, OPTION_INDENT, description);
    }
    g_string_append_printf(help, "\nExample:\n  %s\n", command->example);
}
