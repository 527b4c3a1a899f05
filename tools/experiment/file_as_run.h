/* The experiment file in a run's folder, which runs the same experiment again from anywhere. */
#pragma once

#include "experiment/manifest.h"

/* Writes it as experiment.ini, or under a numbered name if the user has made or edited a file of
 * that name. The manifest gets its checksum. False after a complaint. */
bool write_file_as_run(const Experiment *experiment, Manifest *manifest, const char *folder);
