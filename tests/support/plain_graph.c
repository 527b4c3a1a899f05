#include "support/plain_graph.h"

#include <math.h>

PlainNode plain_root(const SlidePuzzle *puzzle, SlideCost cost, const Board *board) {
    return (PlainNode){.board = *board,
                       .h = plain_manhattan(puzzle, cost, board->tiles),
                       .d = plain_manhattan(puzzle, SLIDE_COST_UNIT, board->tiles)};
}

uint32_t plain_children(const SlidePuzzle *puzzle, SlideCost cost, const PlainNode *parent,
                        PlainNode *children) {
    uint32_t count = 0;
    for (size_t i = 0; i < 4; i++) {
        Board board = parent->board;
        const uint32_t tile =
            parent->last == "DRLU"[i] ? 0 : slide_board_move(board.size, board.tiles, "ULRD"[i]);
        if (tile == 0)
            continue;
        PlainNode child = plain_root(puzzle, cost, &board);
        child.last = "ULRD"[i];
        child.g = parent->g + slide_step_cost(cost, tile);
        child.depth = parent->depth + 1;
        child.h_errors = parent->h_errors + (slide_step_cost(cost, tile) + child.h - parent->h);
        child.d_errors = parent->d_errors + (1 + child.d - parent->d);
        children[count++] = child;
    }
    return count;
}

static GBytes *key_of_board(const Board *board) {
    return g_bytes_new(board->tiles, slide_size_cells(board->size) * sizeof *board->tiles);
}

PlainNode *plain_graph_find(const PlainGraph *graph, const Board *board) {
    g_autoptr(GBytes) key = key_of_board(board);
    return g_hash_table_lookup(graph->by_board, key);
}

static void reach(PlainGraph *graph, const PlainNode *node) {
    PlainNode *known = plain_graph_find(graph, &node->board);
    if (known && known->g <= node->g)
        return;
    if (!known) {
        known = g_new0(PlainNode, 1);
        g_ptr_array_add(graph->nodes, known);
        g_hash_table_insert(graph->by_board, key_of_board(&node->board), known);
    }
    const bool stays_closed = known->is_closed && !graph->reopens;
    *known = *node;
    known->is_closed = known->is_inconsistent = stays_closed;
    known->is_open = !stays_closed;
    known->serial = graph->serial++;
}

void plain_graph_init(PlainGraph *graph, const SlidePuzzle *puzzle, SlideCost cost,
                      const Board *root, bool reopens) {
    *graph = (PlainGraph){
        puzzle,
        cost,
        reopens,
        g_ptr_array_new_with_free_func(g_free),
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        .generated = 1};
    const PlainNode node = plain_root(puzzle, cost, root);
    reach(graph, &node);
}

void plain_graph_clear(PlainGraph *graph) {
    g_clear_pointer(&graph->nodes, g_ptr_array_unref);
    g_clear_pointer(&graph->by_board, g_hash_table_unref);
}

void plain_graph_expand(PlainGraph *graph, PlainNode *node) {
    PlainNode children[4];
    const uint32_t count = plain_children(graph->puzzle, graph->cost, node, children);
    node->is_open = false;
    node->is_closed = true;
    graph->expanded++;
    graph->generated += count;
    for (uint32_t i = 0; i < count; i++)
        reach(graph, &children[i]);
}

PlainNode *plain_graph_least(const PlainGraph *graph, PlainKeyFunc key_of, const double *context) {
    PlainNode *best = NULL;
    PlainKey least = {INFINITY, 0};
    for (guint i = 0; i < graph->nodes->len; i++) {
        PlainNode *node = graph->nodes->pdata[i];
        const PlainKey key = node->is_open ? key_of(node, context) : (PlainKey){INFINITY, 0};
        if (key.first < least.first ||
            (best && key.first == least.first &&
             (key.second < least.second ||
              (key.second == least.second && node->serial > best->serial)))) {
            best = node;
            least = key;
        }
    }
    return best;
}

PlainKey plain_by_f(const PlainNode *node, const double *context G_GNUC_UNUSED) {
    return (PlainKey){node->g + node->h, node->h};
}

PlainKey plain_by_g(const PlainNode *node, const double *context G_GNUC_UNUSED) {
    return (PlainKey){node->g, node->h};
}
