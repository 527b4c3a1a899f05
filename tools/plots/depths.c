/* States against depth, from the output of `enumerate`. */
#include "plots/input.h"

static bool add_layer(const PlotRow *row, void *figure) {
    double point[2];
    if (!row_number(row, "depth", &point[0]) || !row_number(row, "states", &point[1]))
        return false;
    g_autofree char *size = row_size(row);
    series_add(figure_series(figure, "", *size ? size : row->path), point, G_N_ELEMENTS(point));
    return true;
}

static bool gather(Figure *figure, char **paths) {
    return read_rows(paths, (const char *const[]){"depth", "states", NULL}, add_layer, figure);
}

const PlotKind depths_plot = {"depths", "lines.gp", "Distance from the goal (moves)",
                              "States", false,      gather};
