/* A command's line and its help. */
#pragma once

#include "cli/options.h"

typedef struct {
    const char *name;
    const char *operands;
    const char *summary;
    const char *details; /* more lines of help, or NULL */
    const char *example;
    const OptionId *options;
    const OptionId *listed; /* those whose text is left unchecked, as it may be a list; or NULL */
    /* `operands` ends in NULL. Trouble goes through complain(). */
    void (*run)(const Settings *settings, char **operands);
} Command;

/* Sorts `arguments` into settings and, in place, operands. False after a complaint. */
bool parse_arguments(const Command *command, char **arguments, Settings *settings);

void print_command_help(const char *program, const Command *command);
