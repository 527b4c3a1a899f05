/* The open list and the state table of nodes.h, against plain containers. */
#include "support/support.h"

/* A walk without end, which supplies nodes. */
typedef struct {
    SlideSearch *search;
    SlideRandom random;
    SlideNode *node;
    uint32_t steps;
} Walk;

static Walk walk_from_root(SlideSearch *search, uint64_t seed) {
    return (Walk){
        search, {seed}, g_memdup2(slide_search_root(search), slide_node_bytes(search)), 0};
}

/* After `longest` steps, the walk starts again at the root. */
static const SlideNode *next_node(Walk *walk, uint32_t longest) {
    const SlideNode *const *successors = slide_search_successors(walk->search, walk->node);
    assert_non_null(successors);
    const SlideNode *next =
        successors[slide_random_below(&walk->random, g_strv_length((char **)successors))];
    walk->steps = walk->steps < longest ? walk->steps + 1 : 0;
    return memcpy(walk->node, walk->steps ? next : slide_search_root(walk->search),
                  slide_node_bytes(walk->search));
}

/* The sizes have states of one word, of two, and of many. */
static const SlideSize sizes[] = {{3, 3}, {4, 4}, {4, 5}, {9, 9}};

/* Returns the status. The algorithms here report no solution, so they fail unless they are stopped.
 */
static SlideStatus run_on(SlideSize size, SlideCost cost, uint64_t memory_limit,
                          void (*func)(SlideSearch *, void *), void *data) {
    g_autoptr(SlidePuzzle) puzzle = slide_puzzle_new(size, SLIDE_GOAL_LAST, NULL);
    const Board start = walked_board(puzzle, &(SlideRandom){111}, 50);
    g_autoptr(SlideControl) control = slide_control_new();
    slide_control_set_memory_limit(control, memory_limit);
    g_autoptr(SlideResult) result = run_in_search(func, data, &start, cost, control);
    assert_between(result->peak_bytes, 0, memory_limit);
    return result->status;
}

typedef struct {
    SlideKey key;
    SlideNode *node;
} Item;

/* Keeps the items sorted with the first at the end, where the latest of equal keys lands. */
static void plain_push(GArray *items, Item item) {
    guint place = items->len;
    for (const Item *all = (const Item *)(void *)items->data; place > 0; place--) {
        const SlideKey key = all[place - 1].key;
        if (key.first != item.key.first ? key.first > item.key.first
                                        : key.second >= item.key.second)
            break;
    }
    g_array_insert_val(items, place, item);
}

static void assert_pops_first(SlideSearch *search, SlideOpenList *open, GArray *items) {
    SlideKey peeked_key;
    SlideKey popped_key;
    const SlideNode *peeked = slide_open_list_peek(open, &peeked_key);
    assert_ptr_equal(slide_open_list_peek(open, NULL), peeked);
    if (items->len == 0) {
        assert_true(!peeked && !slide_open_list_pop(open, NULL));
        return;
    }
    const Item first = g_array_index(items, Item, items->len - 1);
    g_array_set_size(items, items->len - 1);
    assert_memory_equal(&peeked_key, &first.key, sizeof first.key);
    assert_memory_equal(peeked, first.node, slide_node_bytes(search));
    const SlideNode *popped = slide_open_list_pop(open, &popped_key);
    assert_memory_equal(&popped_key, &first.key, sizeof first.key);
    assert_memory_equal(popped, first.node, slide_node_bytes(search));
    g_free(first.node);
}

/* Pushes and pops at random. Keys are small and often equal, but `data` is the key of the pushes
 * at step 1000 and at every hundredth step after that. */
static void compare_open_lists(SlideSearch *search, void *data) {
    enum { STEPS = 3000 };
    g_autoptr(SlideOpenList) open = slide_open_list_new(search);
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    Walk walk = walk_from_root(search, 112);
    for (uint32_t step = 0; step < STEPS || items->len > 0; step++) {
        const bool is_odd_one = step >= 1000 && step % 100 == 0;
        const uint64_t pushes_in_ten = step < 200 ? 4 : 7; /* so that it is often empty at first */
        if (step < STEPS && (is_odd_one || slide_random_below(&walk.random, 10) < pushes_in_ten)) {
            const SlideKey small = {(SlideFixedCost)slide_random_below(&walk.random, 6),
                                    (SlideFixedCost)slide_random_below(&walk.random, 3)};
            const SlideKey key = is_odd_one ? *(const SlideKey *)data : small;
            const SlideNode *node = next_node(&walk, UINT32_MAX);
            assert_true(slide_open_list_push(open, key, node));
            plain_push(items, (Item){key, g_memdup2(node, slide_node_bytes(search))});
        } else {
            assert_pops_first(search, open, items);
        }
        assert_int_equal(slide_open_list_count(open), items->len);
    }
    assert_pops_first(search, open, items);
    g_free(walk.node);
}

TEST(the_open_list_gives_the_least_key_and_then_the_latest) {
    /* The first two suit buckets. Each other one turns the list into a heap midway. */
    SlideKey keys[] = {{3, 1},
                       {5000, 700},
                       {-1, 0},
                       {2, -1},
                       {2, 1 << 20},
                       {1 << 30, 0},
                       {INT64_MAX, INT64_MAX},
                       {INT64_MIN, INT64_MIN}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        for (size_t k = 0; k < G_N_ELEMENTS(keys); k++)
            assert_int_equal(
                run_on(sizes[i], SLIDE_COST_UNIT, UINT64_MAX, compare_open_lists, &keys[k]),
                SLIDE_STATUS_FAILED);
        assert_int_equal(run_on(sizes[i], SLIDE_COST_SQRT, UINT64_MAX, compare_open_lists, keys),
                         SLIDE_STATUS_FAILED);
    }
}

static GBytes *board_bytes(const SlideSearch *search, const SlideNode *node) {
    uint32_t tiles[SLIDE_MAX_SEARCH_CELLS];
    slide_node_unpack(search, node, tiles);
    const SlideSize size = slide_puzzle_size(slide_search_puzzle(search));
    return g_bytes_new(tiles, slide_size_cells(size) * sizeof *tiles);
}

/* Walks are short at first, so that g fits a byte. Later ones take it past 255. */
static void compare_state_tables(SlideSearch *search, void *data G_GNUC_UNUSED) {
    g_autoptr(SlideStateTable) table = slide_state_table_new(search);
    g_autoptr(GHashTable) cheapest = /* from a board to its node of least g */
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
    Walk walk = walk_from_root(search, 113);
    uint32_t visits[SLIDE_VISIT_DUPLICATE + 1] = {0};
    SlideFixedCost largest_g = 0;
    for (uint32_t step = 0; step < 12000; step++) {
        const SlideNode *node = next_node(&walk, step < 6000 ? 16 : 400);
        g_autoptr(GBytes) board = board_bytes(search, node);
        const SlideNode *known = g_hash_table_lookup(cheapest, board);
        const SlideFixedCost g = known ? slide_node_g(known) : SLIDE_INFINITE_COST;
        const SlideVisit expected = !known                   ? SLIDE_VISIT_FIRST
                                    : slide_node_g(node) < g ? SLIDE_VISIT_CHEAPER
                                                             : SLIDE_VISIT_DUPLICATE;
        slide_state_table_prefetch(table, node);
        assert_int_equal(slide_state_table_g(table, node), g);
        assert_int_equal(slide_state_table_visit(table, node), expected);
        if (expected != SLIDE_VISIT_DUPLICATE)
            g_hash_table_insert(cheapest, g_steal_pointer(&board),
                                g_memdup2(node, slide_node_bytes(search)));
        assert_int_equal(slide_state_table_count(table), g_hash_table_size(cheapest));
        visits[expected]++;
        largest_g = MAX(largest_g, slide_node_g(node));
    }
    g_autoptr(GList) nodes = g_hash_table_get_values(cheapest);
    for (const GList *link = nodes; link; link = link->next)
        assert_int_equal(slide_state_table_g(table, link->data), slide_node_g(link->data));
    assert_true(visits[SLIDE_VISIT_FIRST] > 4000 && visits[SLIDE_VISIT_CHEAPER] > 0 &&
                visits[SLIDE_VISIT_DUPLICATE] > 0 && largest_g > UINT8_MAX);
    g_free(walk.node);
}

TEST(the_state_table_keeps_the_least_g_as_it_grows_and_widens) {
    const SlideCost costs[] = {SLIDE_COST_UNIT, SLIDE_COST_HEAVY, SLIDE_COST_INVERSE};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        for (size_t k = 0; k < G_N_ELEMENTS(costs); k++)
            assert_int_equal(run_on(sizes[i], costs[k], UINT64_MAX, compare_state_tables, NULL),
                             SLIDE_STATUS_FAILED);
}

/* The first key rises by `*data` with each push. A refused push loses nothing. */
static void fill_open_list(SlideSearch *search, void *data) {
    g_autoptr(SlideOpenList) open = slide_open_list_new(search);
    const SlideFixedCost rise = *(const SlideFixedCost *)data;
    SlideFixedCost pushed = 0;
    while (slide_open_list_push(open, (SlideKey){pushed * rise, 0}, slide_search_root(search)))
        assert_true(++pushed < 1 << 20);
    assert_null(slide_search_successors(search, slide_search_root(search)));
    assert_int_equal(slide_open_list_count(open), pushed);
    for (SlideFixedCost i = 0; i < pushed; i++) {
        SlideKey key;
        assert_non_null(slide_open_list_pop(open, &key));
        assert_int_equal(key.first, (rise < 0 ? pushed - 1 - i : i) * rise);
    }
}

static void fill_state_table(SlideSearch *search, void *data G_GNUC_UNUSED) {
    g_autoptr(SlideStateTable) table = slide_state_table_new(search);
    if (!table)
        return;
    Walk walk = walk_from_root(search, 114);
    const bool has_root = slide_state_table_visit(table, walk.node) == SLIDE_VISIT_FIRST;
    while (slide_state_table_visit(table, next_node(&walk, UINT32_MAX)) != SLIDE_VISIT_STOP)
        assert_true(walk.steps < 1 << 20);
    assert_true(has_root && slide_state_table_g(table, slide_search_root(search)) == 0);
    g_free(walk.node);
}

TEST(both_stop_the_search_at_the_memory_limit) {
    SlideFixedCost rises[] = {0, 1, 50000, -1};
    for (uint64_t limit = 0; limit < 1 << 20; limit = 2 * limit + 3000) {
        for (size_t i = 1; i < G_N_ELEMENTS(sizes); i++) {
            assert_int_equal(run_on(sizes[i], SLIDE_COST_UNIT, limit, fill_state_table, NULL),
                             SLIDE_STATUS_MEMORY_LIMIT);
            for (size_t k = 0; k < G_N_ELEMENTS(rises); k++)
                assert_int_equal(
                    run_on(sizes[i], SLIDE_COST_UNIT, limit, fill_open_list, &rises[k]),
                    SLIDE_STATUS_MEMORY_LIMIT);
        }
    }
}

/* All the containers together are far larger than the limit, but each is freed before the next. */
static void make_and_free(SlideSearch *search, void *data G_GNUC_UNUSED) {
    for (SlideFixedCost round = 0; round < 1000; round++) {
        g_autoptr(SlideOpenList) open = slide_open_list_new(search);
        g_autoptr(SlideStateTable) table = slide_state_table_new(search);
        assert_true(table && slide_open_list_push(open, (SlideKey){0}, slide_search_root(search)));
        assert_true(
            slide_open_list_push(open, (SlideKey){-(round % 2), 0}, slide_search_root(search)));
    }
}

TEST(freeing_a_container_gives_its_memory_back) {
    assert_int_equal(run_on(sizes[0], SLIDE_COST_UNIT, 256 << 10, make_and_free, NULL),
                     SLIDE_STATUS_FAILED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_open_list_gives_the_least_key_and_then_the_latest),
        cmocka_unit_test(the_state_table_keeps_the_least_g_as_it_grows_and_widens),
        cmocka_unit_test(both_stop_the_search_at_the_memory_limit),
        cmocka_unit_test(freeing_a_container_gives_its_memory_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
