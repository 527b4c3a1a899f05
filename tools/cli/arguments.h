/* A command, and the parsing of its arguments. */
#pragma once

#include "cli/options.h"

/* The help for an option that means something narrower in one command. */
typedef struct {
    OptionId id;
    const char *help;
} OwnHelp;

typedef struct {
    const char *name;
    const char *operands;
    const char *summary;
    const char *details; /* more lines of help, or NULL */
    const char *example;
    const OptionId *options;
    const OptionId *listed;  /* options that may hold a list, and so stay unchecked; or NULL */
    const OwnHelp *own_help; /* ends in OPT_END; or NULL */
    /* `operands` ends in NULL. Trouble goes through complain(). */
    void (*run)(const Settings *settings, char **operands);
} Command;

/* Stores the options in `settings`, and leaves only the operands in `arguments`. False after a
 * complaint. */
bool parse_arguments(const Command *command, char **arguments, Settings *settings);
