/* Beam search: breadth first, keeping of each layer only the new states of least f. A beam that
 * dies out starts again at twice the width, so that it ends with a solution or at a limit. */
#include "search/graph/ledger.h"
#include "search/graph/open.h"
#include "search/node.h"

typedef struct {
    SlideExpander expander;
    SlideLedger kept;
    SlideOpen candidates;
    SlideNodeList layer;
    SlideNode *children;
} Beam;

/* Both return whether the search goes on. */
static bool offer(Beam *beam, const SlideNode *node) {
    const SlideSearch *search = beam->expander.search;
    if (!slide_node_is_goal(&beam->expander, node)) {
        const SlideKey key = {node->g + slide_node_h(&beam->expander, node, 0), 0};
        return slide_open_push(&beam->candidates, key, node);
    }
    if (slide_ledger_reserve(&beam->kept, search, 1)) {
        slide_ledger_offer(&beam->kept, node->words, node->g, false);
        search->result->moves = slide_ledger_path(search, &beam->kept, NULL, node->words);
    }
    return false;
}

static bool expand_layer(Beam *beam) {
    const SlideExpander *expander = &beam->expander;
    for (size_t parent = 0; parent < beam->layer.count; parent++) {
        const uint32_t count = slide_node_expand(
            expander, slide_node_at(expander, beam->layer.block.data, parent), beam->children);
        if (!slide_count_expansion(expander->search))
            return false;
        for (uint32_t i = 0; i < count; i++)
            if (!slide_count_children(expander->search, 1) ||
                !offer(beam, slide_node_at(expander, beam->children, i)))
                return false;
    }
    return true;
}

static bool select_layer(Beam *beam) {
    const SlideSearch *search = beam->expander.search;
    SlideNode *node = beam->children;
    beam->layer.count = 0;
    while (beam->candidates.count > 0) {
        slide_open_pop(&beam->candidates, node);
        if (beam->layer.count == search->result->width)
            continue;
        if (!slide_ledger_reserve(&beam->kept, search, 1) ||
            (slide_ledger_offer(&beam->kept, node->words, node->g, false) == SLIDE_NEVER &&
             !slide_node_list_add(&beam->layer, &beam->expander, node)))
            return false;
    }
    return true;
}

static bool dies_out(Beam *beam) {
    slide_ledger_clear(&beam->kept);
    slide_node_make_root(&beam->expander, beam->expander.search->start, beam->children);
    for (bool running = offer(beam, beam->children); running && select_layer(beam);
         running = expand_layer(beam))
        if (beam->layer.count == 0)
            return true;
    return false;
}

static void search_beam(const SlideSearch *search) {
    if (!slide_search_begin(search))
        return;
    SlideResult *result = search->result;
    Beam beam = {.kept.shape = slide_ledger_shape(search, false)};
    slide_expander_init(&beam.expander, search, search->heuristic, NULL);
    slide_open_init(&beam.candidates, search, beam.expander.node_bytes,
                    slide_keys_are_small(search, (SlideTicks)result->h0));
    beam.children = slide_nodes_new(&beam.expander, beam.expander.most_children);
    while (dies_out(&beam))
        result->width = MIN(result->width, UINT32_MAX / 2) * 2;

    result->stored = beam.kept.count;
    g_free(beam.children);
    slide_block_free(&beam.layer.block);
    slide_open_clear(&beam.candidates);
    slide_ledger_clear(&beam.kept);
}

const SlideAlgorithm slide_beam = {
    .info = {.name = "beam",
             .summary = "beam search",
             .max_cells = SLIDE_MAX_SEARCH_CELLS,
             .costs = SLIDE_ALL_COSTS,
             .traits = SLIDE_INFORMED | SLIDE_TAKES_WIDTH},
    .search = search_beam,
};
