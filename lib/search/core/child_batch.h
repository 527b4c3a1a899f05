/* The children of many nodes, which a heuristic's `estimate` function gets in one call. A built-in
 * heuristic gains nothing from that, and values each child as it is made. */
#pragma once

#include "search/core/node_list.h"

/* Start one with only its search. */
typedef struct {
    SlideSearch *search;
    SlideNodeList
        children; /* in the order of their parents; set its count to 0 for the next batch */
    SlideBuffer tiles, values, h, hstates, moves; /* the arrays for slide_estimate_batch() */
} SlideChildBatch;

/* Both return whether the search goes on. */

/* Appends the parent's children, and counts nothing. Their h is not known until the next function.
 */
bool slide_child_batch_expand(SlideChildBatch *batch, const SlideNode *parent);
bool slide_child_batch_estimate(SlideChildBatch *batch);

static inline SlideNode *slide_child_batch_at(const SlideChildBatch *batch, size_t index) {
    return slide_node_list_at(&batch->children, batch->search, index);
}

void slide_child_batch_clear(SlideChildBatch *batch);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlideChildBatch, slide_child_batch_clear)
