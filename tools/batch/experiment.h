/* Experiment files: sets of instances, and the solvers to run on each. */
#pragma once

#include "cli/options.h"

typedef struct {
    const char *name;
    Settings settings; /* with those of [experiment] behind them */
} Section;

typedef struct {
    GArray *sets, *solvers; /* of Section; at least one each */
    GStringChunk *strings;
} Experiment;

/* NULL after a complaint that names the line. */
Experiment *experiment_load(const char *path);
void experiment_free(Experiment *experiment);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Experiment, experiment_free)
