/* One run of an experiment in its folder, from resuming to the final CSV. */
#pragma once

#include "cli/arguments.h"
#include "experiment/crew.h"

/* The experiment that a command line names or describes. NULL after a complaint. */
Experiment *experiment_from_command(const Command *command, const Settings *settings,
                                    char **operands);

/* Has the dispatcher's tasks done, as run_crew() does. */
typedef void (*CrewFunc)(const Experiment *experiment, Staffing staffing,
                         const Dispatcher *dispatcher, void *data);

/* Follows --out, --shard, --retry, --dry-run and --progress. `crew` is NULL for run_crew().
 * Trouble goes through complain(). */
void run_batch(const Experiment *experiment, const Settings *settings, Staffing staffing,
               CrewFunc crew, void *crew_data);
