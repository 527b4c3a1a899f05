#pragma once

#include "cli/program.h"

extern const Program slidekit_program;

extern const Command check_command, enumerate_command, generate_command, pdb_command, plot_command,
    report_command, run_command, solve_command, verify_command;

/* What `enumerate` does, as one of several processes; `peers` may be NULL. */
void run_enumeration(const Settings *settings, const SlidePeers *peers);
