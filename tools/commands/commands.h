#pragma once

#include "cli/arguments.h"

extern const Command check_command, enumerate_command, generate_command, pdb_command, plot_command,
    report_command, run_command, solve_command, verify_command;
