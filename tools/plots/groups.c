#include "plots/groups.h"

#include <stdint.h>
#include <string.h>

struct Groups {
    size_t coordinates;
    GTree *tree;
};

typedef struct {
    Series *series;
    double place[2];
    double weight, sum, least, most;
} Group;

static int compare_groups(const void *left, const void *right, void *data G_GNUC_UNUSED) {
    const Group *a = left;
    const Group *b = right;
    if (a->series != b->series)
        return (uintptr_t)a->series > (uintptr_t)b->series ? 1 : -1;
    const size_t axis = a->place[0] == b->place[0];
    return (a->place[axis] > b->place[axis]) - (a->place[axis] < b->place[axis]);
}

Groups *groups_new(size_t coordinates) {
    const Groups groups = {coordinates, g_tree_new_full(compare_groups, NULL, g_free, NULL)};
    return g_memdup2(&groups, sizeof groups);
}

void groups_add(Groups *groups, Series *series, const double *place, double value, double weight) {
    if (weight == 0)
        return;
    Group key = {.series = series, .least = value, .most = value};
    memcpy(key.place, place, groups->coordinates * sizeof *place);
    Group *group = g_tree_lookup(groups->tree, &key);
    if (!group) {
        group = g_memdup2(&key, sizeof key);
        g_tree_insert(groups->tree, group, group);
    }
    group->weight += weight;
    group->sum += weight * value;
    group->least = MIN(group->least, value);
    group->most = MAX(group->most, value);
}

void groups_finish(Groups *groups) {
    for (GTreeNode *node = g_tree_node_first(groups->tree); node; node = g_tree_node_next(node)) {
        const Group *group = g_tree_node_key(node);
        double point[5] = {group->place[0], group->place[1]};
        memcpy(point + groups->coordinates,
               (const double[]){group->sum / group->weight, group->least, group->most},
               3 * sizeof *point);
        series_add(group->series, point, groups->coordinates + 3);
    }
    g_tree_unref(groups->tree);
    g_free(groups);
}
