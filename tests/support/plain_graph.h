/* The parts of slow searches that follow their papers line by line: nodes that hold whole boards,
 * in one list that is scanned for each choice. The heuristic is Manhattan distance, the move order
 * is ULRD, and costs must be whole and paid for each step. */
#pragma once

#include "support/plain.h"

typedef struct {
    Board board;
    double g, h, d, depth;
    double h_errors, d_errors; /* the sums of the one-step errors along its path */
    uint64_t serial;           /* counts up with each node that is opened */
    char last;                 /* the move to it, or 0 */
    bool is_open, is_closed, is_inconsistent;
} PlainNode;

typedef struct {
    const SlidePuzzle *puzzle; /* with the goal of this direction */
    SlideCost cost;
    bool reopens;
    GPtrArray *nodes;
    GHashTable *by_board;
    uint64_t serial, expanded, generated;
} PlainGraph;

PlainNode plain_root(const SlidePuzzle *puzzle, SlideCost cost, const Board *board);

/* Returns their number. */
uint32_t plain_children(const SlidePuzzle *puzzle, SlideCost cost, const PlainNode *parent,
                        PlainNode *children);

void plain_graph_init(PlainGraph *graph, const SlidePuzzle *puzzle, SlideCost cost,
                      const Board *root, bool reopens);
void plain_graph_clear(PlainGraph *graph);

/* NULL if the board has not been reached. */
PlainNode *plain_graph_find(const PlainGraph *graph, const Board *board);

/* Closes the node, and opens its children that are new or cheaper. Without reopening, a cheaper
 * path to a closed node only marks that as inconsistent. */
void plain_graph_expand(PlainGraph *graph, PlainNode *node);

/* A priority, and what breaks its ties. An infinite one rules the node out. */
typedef struct {
    double first, second;
} PlainKey;

typedef PlainKey (*PlainKeyFunc)(const PlainNode *node, const double *context);

/* The open node of least key, and the latest among equal ones; NULL if there is none. */
PlainNode *plain_graph_least(const PlainGraph *graph, PlainKeyFunc key_of, const double *context);

PlainKey plain_by_f(const PlainNode *node, const double *context);
PlainKey plain_by_g(const PlainNode *node, const double *context);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlainGraph, plain_graph_clear)
