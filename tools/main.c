#include "cli/control.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "commands/commands.h"

#include <string.h>

static const Command *const commands[] = {&solve_command,     &check_command,  &generate_command,
                                          &enumerate_command, &verify_command, &pdb_command,
                                          &run_command,       &report_command, &plot_command};

static void print_help(void) {
    Output *output = standard_output();
    output_printf(output, "Usage: slidekit COMMAND [OPTION]...\n"
                          "Exact solvers and state-space statistics for sliding-tile puzzles.\n\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        output_printf(output, "  %-11s%s\n", commands[i]->name, commands[i]->summary);
    output_printf(output,
                  "\nslidekit COMMAND --help gives a command's options, and slidekit "
                  "--version the version.\nTry: %s\n",
                  solve_command.example);
}

/* NULL after a complaint. */
static const Command *find_command(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (is_near(name, commands[i]->name)) {
            complain(EXIT_BAD_INPUT, "there is no command '%.40s'; did you mean %s?", name,
                     commands[i]->name);
            return NULL;
        }
    }
    complain(EXIT_BAD_INPUT, "there is no command '%.40s'; see slidekit --help", name);
    return NULL;
}

static void dispatch(char **arguments) {
    const char *first = arguments[0];
    if (!first) {
        complain(EXIT_BAD_INPUT, "give a command, as in: %s; see slidekit --help",
                 solve_command.example);
        return;
    }
    if (strcmp(first, "--version") == 0) {
        output_printf(standard_output(), "slidekit %s (%s)\n", slide_version(),
                      slide_vector_path());
        return;
    }
    const bool help = g_strv_contains((const char *const[]){"help", "--help", "-h", NULL}, first);
    if (help && !arguments[1]) {
        print_help();
        return;
    }
    const Command *command = find_command(arguments[help]);
    Settings settings = {0};
    if (!command || (!help && !parse_arguments(command, arguments + 1, &settings)))
        return;
    if (help || is_set(&settings, OPT_HELP))
        print_command_help(command);
    else
        command->run(&settings, arguments + 1);
}

int main(int argc G_GNUC_UNUSED, char **argv) {
    g_set_prgname(argv[0]);
    catch_interrupts();
    dispatch(argv + 1);
    clear_progress();
    flush_all_outputs();
    if (interrupted())
        say("interrupted; what was finished is kept");
    return (int)exit_status();
}
