/* Nodes generated against solution length, from the output of `run` or `solve`: a panel for each
 * size, and for each solver the mean and the range. */
#include "plots/input.h"

static bool add_run(const PlotRow *row, void *data) {
    const Grouping *grouping = data;
    if (!*row_text(row, "length")) /* not solved */
        return true;
    double length = 0;
    double nodes = 0;
    if (!row_number(row, "length", &length) || !row_number(row, "generated", &nodes))
        return false;
    g_autofree char *size = size_label(row_size(row));
    const char *solver = row_text(row, *row_text(row, "solver") ? "solver" : "algorithm");
    groups_add(grouping->groups,
               figure_series(grouping->figure, size, *solver ? solver : row->path), &length, nodes,
               1);
    return true;
}

static bool gather(Figure *figure, char **paths) {
    Grouping grouping = {figure, groups_new(1)};
    const bool read =
        read_rows(paths, (const char *const[]){"length", "generated", NULL}, add_run, &grouping);
    groups_finish(grouping.groups);
    return read;
}

const PlotKind effort_plot = {
    "effort", "bands.gp", "Solution length (moves)", "Nodes generated (mean and range)",
    true,     gather};
