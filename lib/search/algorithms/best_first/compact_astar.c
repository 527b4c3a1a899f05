#include "search/algorithms/best_first/compact_astar.h"

SLIDE_INLINE bool expand(SlideSearch *search, SlideCompactExpander expander, SlideOpenList *open,
                         SlideCompactNode node, SlideKey key) {
    const uint32_t blank = slide_nibbles_blank(node.state);
    const SlideMoveList moves = *slide_move_list_at(expander.move_table, blank, node.last);
    if (!slide_count_expansion(search) || !slide_count_children(search, moves.count))
        return false;
    for (uint32_t i = 0; i < moves.count; i++) {
        SlideCompactNode child = node;
        const SlideFixedCost change = slide_compact_step(expander, &child, blank, &moves, i);
        if (!slide_buckets_add(open, (SlideKey){key.first + 1 + change, key.second + change},
                               &child, sizeof child))
            return false;
    }
    return true;
}

/* A node's g and h follow from its key in the open list, which is (f, h).
 *
 * Sums are consistent, so no state is reopened, and each g that is recorded is optimal. No board of
 * up to 16 cells is over 140 moves from another, so the closed list stays narrow. */
void slide_compact_astar(SlideSearch *search, SlideStateTable *closed, SlideOpenList *open) {
    const SlideProblem *problem = search->problem;
    const SlideSlotLayout layout = {slide_nibbles(problem->puzzle->cells), SLIDE_SLOT_NARROW};
    const SlideCompactExpander expander = slide_compact_expander(search);
    slide_open_list_init(open, sizeof(SlideCompactNode), false, search->budget, search->monitor);
    SlideCompactNode node = {search->root->words[0], SLIDE_NO_MOVE};
    SlideFixedCost f = (SlideFixedCost)search->h0;
    for (bool running = slide_buckets_add(open, (SlideKey){f, f}, &node, sizeof node);
         running && slide_state_table_reserve(closed, 1);) {
        const SlideKey key = slide_buckets_take(open, &node, sizeof node);
        if (key.first > f) {
            f = key.first;
            slide_search_prove_fixed(search, f);
        }
        const SlideCompactNode *waiting =
            slide_buckets_look_ahead(open, key, SLIDE_PREFETCH_LEAD, sizeof node);
        if (waiting)
            slide_compact_prefetch(expander, closed, *waiting);
        const uint64_t state = node.state;
        uint8_t *slot = slide_state_table_find(closed, layout, &state);
        if (slide_state_table_read(layout, slot) != SLIDE_INFINITE_COST)
            continue;
        slide_state_table_write(layout, slot, &state, key.first - key.second);
        closed->count++;
        if (key.second == 0) {
            slide_search_report_path_through(search, closed, NULL, &state, true);
            return;
        }
        running = expand(search, expander, open, node, key);
    }
}
