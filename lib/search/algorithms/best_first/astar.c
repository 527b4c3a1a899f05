/* A*, weighted A* and greedy best-first search.
 *
 * Successors go to the open list unchecked, and a duplicate is dropped when it comes out. Most
 * successors never do come out, so this saves most visits to the closed list. */
#include "search/algorithms/best_first/compact_astar.h"
#include "search/algorithms/parameters.h"

typedef struct {
    SlideSearch *search;
    bool greedy;
    SlideWeight weight;
    SlideTies ties;
    SlideOpenClosedSettings settings;
} BestFirst;

static SlideKey key_of(const BestFirst *own, const SlideNode *node) {
    const SlideFixedCost h = slide_expander_h(&own->search->expander, node, 0);
    if (own->greedy)
        return (SlideKey){h, node->g};
    return (SlideKey){
        slide_weighted_key(own->weight, &own->search->problem->cost_table, node->g, h),
        own->ties == SLIDE_SMALLER_G ? node->g : h};
}

static void search_nodes(const BestFirst *own, SlideStateTable *closed, SlideOpenList *open) {
    SlideSearch *search = own->search;
    const SlideExpander *expander = &search->expander;
    const SlideCostTable *costs = &search->problem->cost_table;
    g_autofree SlideNode *node = slide_nodes_new(expander, 1 + expander->most_children);
    SlideNode *children = slide_node_at(expander, node, 1);
    double *reopened = slide_search_counter(search, "reopened");
    slide_open_list_init(open, expander->node_bytes,
                         own->greedy || !costs->whole || own->settings.is_fifo, search->budget,
                         search->monitor);
    open->is_fifo = own->settings.is_fifo;

    SlideFixedCost greatest = key_of(own, search->root).first;
    for (bool running = slide_open_list_add(open, key_of(own, search->root), search->root);
         running;) {
        const SlideKey key = slide_open_list_take(open, node);
        if (!own->greedy && key.first > greatest) {
            greatest = key.first;
            slide_search_prove_fixed(search, slide_bound_of_key(own->weight, costs, greatest));
        }
        const SlideVisit visit = slide_state_table_offer(
            closed, node->words, node->g, own->settings.reopening == SLIDE_REOPEN_AT_ONCE);
        if (visit == SLIDE_VISIT_STOP)
            return;
        if (visit == SLIDE_VISIT_DUPLICATE)
            continue;
        if (slide_expander_is_goal(expander, node)) {
            slide_search_report_path_through(search, closed, NULL, node->words,
                                             !own->greedy && slide_weight_is_one(own->weight));
            return;
        }
        if (visit == SLIDE_VISIT_CHEAPER)
            ++*reopened;
        const uint32_t count = slide_expand(expander, node, children);
        running = slide_count_expansion(search) && slide_count_children(search, count);
        for (uint32_t i = 0; i < count && running; i++) {
            const SlideNode *child = slide_node_at(expander, children, i);
            slide_state_table_prefetch_state(closed, closed->layout, child->words);
            running = slide_open_list_add(open, key_of(own, child), child);
        }
    }
}

static void search_best_first(const BestFirst *own) {
    SlideSearch *search = own->search;
    g_auto(SlideStateTable) closed = {0};
    g_auto(SlideOpenList) open = {0};
    *slide_search_counter(search, "reopened") = 0;
    if (slide_search_init_table(search, &closed)) {
        if (!own->greedy && slide_weight_is_one(own->weight) && own->ties == SLIDE_LARGER_G &&
            !own->settings.is_fifo && slide_compact_nodes_suit(search))
            slide_compact_astar(search, &closed, &open);
        else
            search_nodes(own, &closed, &open);
    }
    *slide_search_counter(search, "stored") = (double)(closed.count + open.count);
}

static void solve_astar(SlideSearch *search, void *state G_GNUC_UNUSED) {
    search_best_first(&(const BestFirst){search, false,
                                         slide_weight_of(slide_search_weight(search)),
                                         slide_ties_of(search), slide_list_settings_of(search)});
}

static void solve_greedy(SlideSearch *search, void *state G_GNUC_UNUSED) {
    search_best_first(&(const BestFirst){
        search, true, SLIDE_WEIGHT_ONE, SLIDE_SMALLER_G, {.reopening = SLIDE_REOPEN_NEVER}});
}

const SlideAlgorithmDeclaration slide_astar = {
    .size = sizeof(SlideAlgorithmDeclaration),
    .info = {.name = "astar",
             .summary = "A*, and weighted A*",
             .costs = SLIDE_ALL_COSTS,
             .traits = SLIDE_OPTIMAL | SLIDE_INFORMED | SLIDE_IGNORES_TILE_NAMES},
    .parameters = (const SlideParameter[]){SLIDE_WEIGHT_PARAMETER,
                                           {.name = "reopen",
                                            .summary = "expand a state again by a cheaper path",
                                            .type = SLIDE_PARAMETER_FLAG,
                                            .default_value = "true"},
                                           SLIDE_TIES_PARAMETER("larger-g"),
                                           SLIDE_FIFO_PARAMETER,
                                           {0}},
    .counters =
        (const SlideCounter[]){
            SLIDE_STORED_COUNTER, SLIDE_REOPENED_COUNTER, SLIDE_EXPANDED_BELOW_COUNTER, {0}},
    .check = slide_check_reopening,
    .solve = solve_astar,
};

const SlideAlgorithmDeclaration slide_greedy = {
    .size = sizeof(SlideAlgorithmDeclaration),
    .info = {.name = "greedy",
             .summary = "greedy best-first search, with ties to the smaller g",
             .costs = SLIDE_ALL_COSTS,
             .traits = SLIDE_INFORMED | SLIDE_IGNORES_TILE_NAMES},
    .counters = (const SlideCounter[]){SLIDE_STORED_COUNTER, SLIDE_REOPENED_COUNTER, {0}},
    .solve = solve_greedy,
};
