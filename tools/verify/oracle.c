#include "verify/oracle.h"

#include <stdlib.h>
#include <string.h>

static guint lexicographic_index(const uint32_t *tiles, uint32_t cells) {
    guint index = 0;
    for (uint32_t i = 0; i < cells; i++) {
        index *= cells - i;
        for (uint32_t later = i + 1; later < cells; later++)
            index += tiles[later] < tiles[i];
    }
    return index;
}

static Arrangement arrangement_at(guint index, uint32_t cells) {
    Arrangement arrangement = {.distance = -1};
    uint32_t *tiles = arrangement.tiles;
    for (uint32_t i = cells; i-- > 0;) {
        tiles[i] = index % (cells - i);
        index /= cells - i;
        for (uint32_t later = i + 1; later < cells; later++)
            tiles[later] += tiles[later] >= tiles[i];
    }
    return arrangement;
}

static bool are_adjacent(uint32_t a, uint32_t b, uint32_t cols) {
    return abs((int)(a / cols) - (int)(b / cols)) + abs((int)(a % cols) - (int)(b % cols)) == 1;
}

GArray *all_arrangements(const SlidePuzzle *puzzle) {
    const SlideSize size = slide_puzzle_size(puzzle);
    const uint32_t cells = slide_size_cells(size);
    guint count = 1;
    for (uint32_t factor = 2; factor <= cells; factor++)
        count *= factor;
    GArray *array = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(Arrangement)), count);
    Arrangement *all = &g_array_index(array, Arrangement, 0);
    for (guint i = 0; i < count; i++)
        all[i] = arrangement_at(i, cells);

    g_autofree guint *queue = g_new(guint, count);
    queue[0] = lexicographic_index(slide_puzzle_goal(puzzle), cells);
    all[queue[0]].distance = 0;
    for (guint head = 0, tail = 1; head < tail; head++) {
        const Arrangement *parent = &all[queue[head]];
        uint32_t blank = 0;
        while (parent->tiles[blank] != 0)
            blank++;
        for (uint32_t cell = 0; cell < cells; cell++) {
            if (!are_adjacent(blank, cell, size.cols))
                continue;
            Arrangement child = *parent;
            child.tiles[blank] = child.tiles[cell];
            child.tiles[cell] = 0;
            const guint index = lexicographic_index(child.tiles, cells);
            if (all[index].distance < 0) {
                all[index].distance = parent->distance + 1;
                queue[tail++] = index;
            }
        }
    }
    return array;
}
