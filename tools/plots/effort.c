/* Nodes generated against solution length, from the output of `run` or `solve`: a panel for each
 * size, and for each solver the mean and the range. */
#include "plots/input.h"

#include <string.h>

typedef struct {
    Series *series;
    double length;
    double count, sum, least, most;
} Group;

typedef struct {
    Figure *figure;
    GTree *groups;
} Tally;

static int compare_groups(const void *left, const void *right, void *data G_GNUC_UNUSED) {
    const Group *a = left;
    const Group *b = right;
    if (a->series != b->series)
        return (uintptr_t)a->series > (uintptr_t)b->series ? 1 : -1;
    return (a->length > b->length) - (a->length < b->length);
}

static bool add_run(const PlotRow *row, void *data) {
    const Tally *tally = data;
    if (!*row_text(row, "length")) /* not solved */
        return true;
    Group key = {0};
    double nodes = 0;
    if (!row_number(row, "length", &key.length) || !row_number(row, "generated", &nodes))
        return false;
    g_autofree char *size = row_size(row);
    const char *solver = row_text(row, *row_text(row, "solver") ? "solver" : "algorithm");
    key.series = figure_series(tally->figure, size, *solver ? solver : row->path);

    Group *group = g_tree_lookup(tally->groups, &key);
    if (!group) {
        key.least = nodes;
        group = g_memdup2(&key, sizeof key);
        g_tree_insert(tally->groups, group, group);
    }
    group->count++;
    group->sum += nodes;
    group->least = MIN(group->least, nodes);
    group->most = MAX(group->most, nodes);
    return true;
}

static gboolean add_point(void *key, void *value G_GNUC_UNUSED, void *data G_GNUC_UNUSED) {
    const Group *group = key;
    const double point[] = {group->length, group->sum / group->count, group->least, group->most};
    series_add(group->series, point, G_N_ELEMENTS(point));
    return FALSE;
}

static bool gather(Figure *figure, char **paths) {
    g_autoptr(GTree) groups = g_tree_new_full(compare_groups, NULL, g_free, NULL);
    Tally tally = {figure, groups};
    if (!read_rows(paths, (const char *const[]){"length", "generated", NULL}, add_run, &tally))
        return false;
    g_tree_foreach(groups, add_point, NULL);
    return true;
}

const PlotKind effort_plot = {
    "effort", "bands.gp", "Solution length (moves)", "Nodes generated (mean and range)",
    true,     gather};
