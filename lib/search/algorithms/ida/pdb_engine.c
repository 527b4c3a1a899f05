/* The engine for additive pattern databases. A subtree without a goal has the same counts in any
 * order, so pdb_search.c takes the units of a long iteration. It cannot say where a goal is: it
 * leaves that unit unfinished, and in the end the batched engine finds the path. */
#include "heuristic/pdb/uphill.h"
#include "search/algorithms/ida/pdb_search.h"

enum {
    LONG_ITERATION = 1 << 22, /* in shorter ones, too many placements are met only once */
    FEWEST_CELLS = 17,        /* on smaller boards, look-ups are faster than the cache */
    NODES_PER_ENTRY = 8,      /* of the cache */
    GROWTH = 8,               /* from one iteration to the next, roughly */
};

typedef struct {
    void *batched;
    SlidePdbSearch *counter; /* NULL until a unit needs it */
} Workspace;

/* Growing empties the cache. So with an incumbent, it is sized for the last iteration at once. */
static void begin_iteration(SlideIteration *iteration) {
    const SlideSearch *search = iteration->search;
    if (iteration->expected < LONG_ITERATION || search->problem->puzzle->cells < FEWEST_CELLS ||
        !search->problem->kernels->count_batch)
        return;
    if (!iteration->uphill)
        iteration->uphill = slide_uphill_cache_new(search->method.heuristic);
    const double later =
        search->bounds.moves ? (search->bounds.cost - (double)iteration->threshold) / 2 - 1 : 0;
    const double nodes = (double)iteration->expected * pow(GROWTH, CLAMP(later, 0, 3));
    if (iteration->uphill)
        slide_uphill_cache_grow(iteration->uphill,
                                (uint64_t)MIN(nodes / NODES_PER_ENTRY, UINT32_MAX), search->budget);
}

static void end_search(SlideIteration *iteration) {
    slide_uphill_cache_free(iteration->uphill);
}

static bool prepare(void **data, const SlideIteration *iteration, uint32_t thread) {
    if (!*data)
        *data = g_new0(Workspace, 1);
    Workspace *workspace = *data;
    return slide_batched_engine.prepare(&workspace->batched, iteration, thread);
}

static void free_workspace(void *data) {
    Workspace *workspace = data;
    slide_batched_engine.free_workspace(workspace->batched);
    slide_pdb_search_free(workspace->counter);
    g_free(workspace);
}

static SlideUnitResult search_in_order(void *workspace, const SlideWorkUnit *unit) {
    return slide_batched_engine.search_whole(((Workspace *)workspace)->batched, unit);
}

static SlideUnitResult count_in_any_order(void *data, const SlideWorkUnit *unit) {
    Workspace *workspace = data;
    if (!slide_pdb_search_takes(unit))
        return search_in_order(workspace, unit);
    if (!workspace->counter)
        workspace->counter = slide_pdb_search_new(unit->iteration);
    return slide_pdb_search_count(workspace->counter, unit);
}

const SlideIdaEngine slide_pdb_engine = {
    .begin_iteration = begin_iteration,
    .end_search = end_search,
    .prepare = prepare,
    .free_workspace = free_workspace,
    .search_split = count_in_any_order,
    .search_whole = search_in_order,
    .needs_fsm = true,
    .smallest_split = 1 << 18,
    .nodes_per_thread = 100000,
    .units_per_thread = 32,
    .smallest_unit = 1 << 14,
    .largest_unit = 1 << 22,
    .nodes_per_top_node = 2000,
    .largest_top = 1 << 26,
};
