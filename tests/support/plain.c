#include "support/plain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static char *state_of(SlideSize size, const uint32_t *tiles) {
    char *state = g_malloc0(slide_size_cells(size) + 1);
    for (uint32_t cell = 0; cell < slide_size_cells(size); cell++)
        state[cell] = (char)(tiles[cell] + 1);
    return state;
}

static char opposite(char move) {
    return "DURL"[strchr("UDLR", move) - "UDLR"];
}

/* False, changing nothing, at the edge. */
static bool play(SlideSize size, char *state, char move) {
    const int cols = (int)size.cols;
    const int blank = (int)(strchr(state, 1) - state);
    const int row = blank / cols + (move == 'D') - (move == 'U');
    const int col = blank % cols + (move == 'R') - (move == 'L');
    if (row < 0 || row >= (int)size.rows || col < 0 || col >= cols)
        return false;
    state[blank] = state[row * cols + col];
    state[row * cols + col] = 1;
    return true;
}

typedef struct {
    SlideSize size;
    const char *order;
    const SlideHeuristic *heuristic;
    char *state;
    int home[UINT8_MAX + 1];
    int bound, next_bound;
    uint64_t node_limit;
    PlainAnswer answer;
} Ida;

static int manhattan(const Ida *ida) {
    const int cols = (int)ida->size.cols;
    int sum = 0;
    for (int cell = 0; ida->state[cell]; cell++) {
        const int home = ida->home[(uint8_t)ida->state[cell]];
        if (ida->state[cell] != 1)
            sum += abs(home / cols - cell / cols) + abs(home % cols - cell % cols);
    }
    return sum;
}

static int estimate(const Ida *ida) {
    if (!ida->heuristic)
        return manhattan(ida);
    uint32_t tiles[UINT8_MAX];
    for (size_t cell = 0; ida->state[cell]; cell++)
        tiles[cell] = (uint8_t)ida->state[cell] - 1U;
    return (int)slide_heuristic_value(ida->heuristic, tiles);
}

/* Returns whether the search is over. */
static bool descend(Ida *ida, int depth) { // NOLINT(misc-no-recursion): as the textbook does
    const int h = estimate(ida);
    if (depth + h > ida->bound) {
        ida->next_bound = MIN(ida->next_bound, depth + h);
        return false;
    }
    ida->answer.moves[depth] = '\0';
    if (h == 0)
        return true;
    ida->answer.expanded++;
    for (const char *move = ida->order; *move; move++) {
        if ((depth > 0 && *move == opposite(ida->answer.moves[depth - 1])) ||
            !play(ida->size, ida->state, *move))
            continue;
        if (ida->answer.generated == ida->node_limit) {
            ida->answer.moves[0] = '\0';
            return true;
        }
        ida->answer.generated++;
        ida->answer.moves[depth] = *move;
        if (descend(ida, depth + 1))
            return true;
        play(ida->size, ida->state, opposite(*move));
    }
    return false;
}

PlainAnswer plain_ida(const SlidePuzzle *puzzle, const Board *start, const char *order) {
    return plain_ida_with(NULL, puzzle, start, order);
}

PlainAnswer plain_ida_with(const SlideHeuristic *heuristic, const SlidePuzzle *puzzle,
                           const Board *start, const char *order) {
    return plain_ida_within(UINT64_MAX, heuristic, puzzle, start, order);
}

PlainAnswer plain_ida_within(uint64_t node_limit, const SlideHeuristic *heuristic,
                             const SlidePuzzle *puzzle, const Board *start, const char *order) {
    g_autofree char *state = state_of(start->size, start->tiles);
    Ida ida = {.size = start->size,
               .order = order,
               .heuristic = heuristic,
               .state = state,
               .node_limit = node_limit,
               .answer.generated = 1};
    for (uint32_t cell = 0; cell < slide_size_cells(start->size); cell++)
        ida.home[slide_puzzle_goal(puzzle)[cell] + 1] = (int)cell;
    ida.next_bound = estimate(&ida);
    do {
        ida.bound = ida.next_bound;
        ida.next_bound = INT32_MAX;
    } while (!descend(&ida, 0));
    return ida.answer;
}

/* One end of a breadth-first search: each state that it reached, with the moves to it. */
typedef struct {
    GHashTable *paths;
    GQueue layer;
} Wave;

static Wave wave_from(SlideSize size, const uint32_t *tiles) {
    Wave wave = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free), G_QUEUE_INIT};
    char *root = state_of(size, tiles);
    g_hash_table_insert(wave.paths, root, g_strdup(""));
    g_queue_push_tail(&wave.layer, root);
    return wave;
}

static void wave_clear(Wave *wave) {
    g_hash_table_unref(wave->paths);
    g_queue_clear(&wave->layer);
}

/* Returns whether it met `other`, which may be NULL. */
static bool expand_layer(SlideSize size, const char *order, Wave *wave, const Wave *other,
                         PlainAnswer *answer) {
    for (guint left = wave->layer.length; left > 0; left--) {
        const char *parent = g_queue_pop_head(&wave->layer);
        const char *path = g_hash_table_lookup(wave->paths, parent);
        answer->expanded++;
        for (const char *move = order; *move; move++) {
            g_autofree char *child = g_strdup(parent);
            if ((*path && *move == opposite(path[strlen(path) - 1])) || !play(size, child, *move))
                continue;
            answer->generated++;
            const char *rest = other ? g_hash_table_lookup(other->paths, child) : NULL;
            if (rest) {
                g_snprintf(answer->moves, sizeof answer->moves, "%s%c%s", path, *move, rest);
                return true;
            }
            if (g_hash_table_contains(wave->paths, child))
                continue;
            g_queue_push_tail(&wave->layer, child);
            g_hash_table_insert(wave->paths, g_steal_pointer(&child),
                                g_strconcat(path, (char[]){*move, '\0'}, NULL));
        }
    }
    return false;
}

static PlainAnswer search(const SlidePuzzle *puzzle, const Board *start, const char *order,
                          bool both_ends) {
    PlainAnswer answer = {.generated = 1};
    Wave forward = wave_from(start->size, start->tiles);
    Wave backward = wave_from(start->size, slide_puzzle_goal(puzzle));
    bool met = strcmp(forward.layer.head->data, backward.layer.head->data) == 0;
    while (!met)
        met = both_ends && backward.layer.length < forward.layer.length
                  ? expand_layer(start->size, order, &backward, &forward, &answer)
                  : expand_layer(start->size, order, &forward, &backward, &answer);
    wave_clear(&forward);
    wave_clear(&backward);
    return answer;
}

PlainAnswer plain_bfs(const SlidePuzzle *puzzle, const Board *start, const char *order) {
    return search(puzzle, start, order, false);
}

PlainAnswer plain_bibfs(const SlidePuzzle *puzzle, const Board *start, const char *order) {
    PlainAnswer answer = search(puzzle, start, order, true);
    memset(answer.moves, '?', strlen(answer.moves));
    return answer;
}

double plain_manhattan(const SlidePuzzle *puzzle, SlideCost cost, const uint32_t *tiles) {
    const SlideSize size = slide_puzzle_size(puzzle);
    const uint32_t *goal = slide_puzzle_goal(puzzle);
    const int cols = (int)size.cols;
    double vertical = 0;
    double horizontal = 0;
    for (int cell = 0; cell < (int)slide_size_cells(size); cell++) {
        int home = 0;
        while (goal[home] != tiles[cell])
            home++;
        const double step_cost =
            tiles[cell] ? slide_step_cost(slide_cost_for_size(cost, size), tiles[cell]) : 0;
        vertical += abs(home / cols - cell / cols) * step_cost;
        horizontal += abs(home % cols - cell % cols) * step_cost;
    }
    if (cost != SLIDE_COST_MULTI)
        return vertical + horizontal;
    return ceil(vertical / MAX(size.rows - 1, 1)) + ceil(horizontal / MAX(size.cols - 1, 1));
}

GHashTable *plain_distances(const SlidePuzzle *puzzle) {
    const SlideSize size = slide_puzzle_size(puzzle);
    Wave wave = wave_from(size, slide_puzzle_goal(puzzle));
    PlainAnswer unused = {0};
    while (wave.layer.length > 0)
        expand_layer(size, "UDLR", &wave, NULL, &unused);
    return wave.paths;
}

int plain_distance(GHashTable *distances, const Board *board) {
    g_autofree char *state = state_of(board->size, board->tiles);
    const char *path = g_hash_table_lookup(distances, state);
    return path ? (int)strlen(path) : -1;
}

void assert_same_answer(const SlideResult *result, const PlainAnswer *expected) {
    assert_int_equal(result->status, SLIDE_STATUS_SOLVED);
    assert_int_equal(result->length, strlen(expected->moves));
    if (expected->moves[0] != '?')
        assert_string_equal(result->moves, expected->moves);
    assert_int_equal(result->generated, expected->generated);
    assert_int_equal(result->expanded, expected->expanded);
}
