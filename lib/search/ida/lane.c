#include "search/ida/lane.h"

#include "base/compiler.h"

#include <string.h>

enum {
    MOST_CHILDREN = (SLIDE_MOVES - 1) * SLIDE_LANE_WIDTH + 1,
    /* Nodes past the goal are expanded in vain, which matters in a small search. */
    NARROW_WIDTH = 24,
    NODES_FOR_FULL_WIDTH = 200000,
    NODES_PER_POLL = 1 << 13,
    COPY_WORDS = 4,
};

G_STATIC_ASSERT(MOST_CHILDREN + SLIDE_MOVES <= SLIDE_MAX_CHILDREN);

/* A node is the heuristic's memo, the tiles, this, and the path at two bits a move. */
typedef struct {
    uint32_t rule;
    uint32_t depth;
} Position;

struct SlideLane {
    const SlideIteration *iteration;
    const SlideHeuristic *heuristic;
    const SlideRule *rules;
    uint32_t bound, width;
    size_t position_word, node_words;

    uint64_t *nodes, *unused; /* those from `unused` on were never handed out */
    uint64_t **spare, **spare_top;
    SlidePending *stack_end;
    SlideChildren children;
};

static bool lay_out(SlideLane *lane, size_t nodes, SlideBlock *memory) {
    /* Nodes of one depth are only made once all deeper ones are being expanded. */
    const size_t stacked =
        nodes ? 0 : (size_t)(lane->bound + 2) * SLIDE_MOVES * lane->width + SLIDE_LANE_WIDTH;
    const size_t capacity = nodes + stacked + (nodes == 1 ? 0 : (size_t)2 * MOST_CHILDREN);
    const size_t bytes = capacity * (lane->node_words * sizeof(uint64_t) + sizeof(uint64_t *)) +
                         stacked * sizeof(SlidePending);
    if (bytes > memory->bytes) {
        slide_block_free(memory);
        if (!slide_block_alloc(memory, &lane->iteration->search->memo->budget, bytes))
            return false;
    }
    lane->nodes = lane->unused = memory->data;
    lane->spare = lane->spare_top = (uint64_t **)(lane->nodes + capacity * lane->node_words);
    lane->stack_end = (SlidePending *)(lane->spare + capacity) + stacked;
    return true;
}

SlideLane *slide_lane_new(const SlideIteration *iteration, size_t nodes, SlideBlock *memory) {
    const SlideSearch *search = iteration->search;
    SlideLane *lane = g_new(SlideLane, 1);
    lane->iteration = iteration;
    lane->heuristic = search->heuristic;
    lane->rules = search->memo->rules.data;
    lane->bound = iteration->bound;
    lane->width = iteration->expected < NODES_FOR_FULL_WIDTH ? NARROW_WIDTH : SLIDE_LANE_WIDTH;
    lane->position_word = search->heuristic->memo_words + (search->puzzle->cells + 7) / 8;
    const size_t words = lane->position_word + 1 + (lane->bound + 31) / 32;
    lane->node_words = (words + COPY_WORDS - 1) / COPY_WORDS * COPY_WORDS;

    for (; lane->width > 0; lane->width /= 2) /* slower, but it may fit */
        if (lay_out(lane, nodes, memory))
            return lane;
    g_free(lane);
    return NULL;
}

static void stock_spares(SlideLane *lane, size_t count) {
    for (; (size_t)(lane->spare_top - lane->spare) < count; lane->unused += lane->node_words)
        *lane->spare_top++ = lane->unused;
}

static uint64_t *take_node(SlideLane *lane) {
    stock_spares(lane, 1);
    return *--lane->spare_top;
}

static Position *position_of(const SlideLane *lane, const uint64_t *node) {
    return (Position *)(node + lane->position_word);
}

SlidePending slide_lane_root(SlideLane *lane) {
    const SlideIteration *iteration = lane->iteration;
    uint64_t *node = memset(take_node(lane), 0, lane->node_words * sizeof *node);
    memcpy(node, iteration->memo, lane->heuristic->memo_words * sizeof *node);
    memcpy(node + lane->heuristic->memo_words, iteration->start, lane->heuristic->cells);
    position_of(lane, node)->rule = slide_find_blank(iteration->search->start);
    return (SlidePending){.node = node};
}

static char *moves_of(const SlideLane *lane, const uint64_t *node) {
    const uint32_t depth = position_of(lane, node)->depth;
    const uint64_t *path = node + lane->position_word + 1;
    char *letters = g_malloc0(depth + 1);
    for (uint32_t i = 0; i < depth; i++)
        letters[i] = SLIDE_MOVE_LETTERS[(path[i / 32] >> (i % 32 * 2)) & 3];
    return letters;
}

/* Listing a move too many is cheaper than the branch that would avoid it. */
SLIDE_INLINE void list_moves(SlideLane *lane, const SlidePending *parents, size_t count,
                             const SlideRule **restrict rules) {
    const size_t tiles_word = lane->heuristic->memo_words;
    for (size_t i = 0; i < count; i++)
        rules[i] = &lane->rules[position_of(lane, parents[i].node)->rule];
    SlideChild *restrict child = lane->children.child;
    for (size_t i = 0; i < count; i++) {
        const uint64_t *node = parents[i].node;
        const uint8_t *tiles = (const uint8_t *)(node + tiles_word);
        const SlideSteps *steps = &rules[i]->steps;
        const size_t moves = steps->count;
        const SlideChild first = {.memo = node,
                                  .ceiling =
                                      (uint16_t)(lane->bound - position_of(lane, node)->depth - 1),
                                  .to = rules[i]->blank,
                                  .parent = (uint8_t)i};
#pragma GCC unroll 4
        for (uint8_t step = 0; step < SLIDE_MOVES; step++) {
            if (step == SLIDE_MOVES - 1 && G_LIKELY(moves < SLIDE_MOVES))
                break;
            const uint8_t from = steps->cell[step];
            child[step] = first;
            child[step].tile = tiles[from];
            child[step].from = from;
            child[step].step = step;
        }
        child += moves;
    }
    lane->children.count = (uint32_t)(child - lane->children.child);
}

SLIDE_INLINE void make_node(const SlideLane *lane, size_t index, const SlideRule *rule,
                            uint64_t *restrict node) {
    const SlideChildren *children = &lane->children;
    const SlideChild child = children->child[index];
    const size_t position_word = lane->position_word;
    const size_t node_words = lane->node_words;
    const size_t patches = lane->heuristic->patches;
    uint8_t *tiles = (uint8_t *)(node + lane->heuristic->memo_words);
    uint64_t patch_words = children->patch_words[index];
    const size_t depth = lane->bound - child.ceiling - 1U;
    const size_t path_word = position_word + 1 + depth / 32;
    const uint64_t path = child.memo[path_word] | (uint64_t)rule->steps.move[child.step]
                                                      << (depth % 32 * 2);
    const Position position = {rule->next[child.step], (uint32_t)depth + 1};
    __builtin_prefetch(&lane->rules[position.rule]);

    for (size_t word = 0; word < node_words; word += COPY_WORDS)
        *(SlideQuad *)(node + word) = *(const SlideQuad *)(child.memo + word);
    node[0] = children->summary[index];
    for (size_t patch = 0; patch < patches; patch++, patch_words >>= 8)
        node[patch_words & UINT8_MAX] = children->patch[patch][index];
    node[path_word] = path;
    *(Position *)(node + position_word) = position;
    tiles[child.to] = child.tile;
    tiles[child.from] = 0;
}

static void note_next_bound(const SlideLane *lane, SlideOutcome *outcome) {
    for (size_t i = 0; i < lane->children.count; i++) {
        const uint32_t h = slide_summary_h(lane->children.summary[i]);
        const uint32_t ceiling = lane->children.child[i].ceiling;
        if (h > ceiling)
            outcome->next_bound = MIN(outcome->next_bound, lane->bound + h - ceiling);
    }
}

SLIDE_INLINE uint32_t expand(SlideLane *lane, const SlidePending *parents, uint32_t count,
                             SlidePending *restrict out, SlideOutcome *outcome, bool *goal) {
    const SlideChildren *children = &lane->children;
    const SlideRule *rules[SLIDE_LANE_WIDTH];
    list_moves(lane, parents, count, rules);
    lane->heuristic->kind->evaluate(lane->heuristic, &lane->children);
    if (!lane->heuristic->kind->alternating)
        note_next_bound(lane, outcome);

    /* The counts up to each parent's expansion, not counting this batch's children. */
    SlideCounts up_to[SLIDE_LANE_WIDTH];
    SlideCounts total = outcome->counts;
    for (size_t parent = 0; parent < count; parent++) {
        slide_counts_add(&total, parents[parent].before);
        total.expanded++;
        up_to[parent] = total;
    }
    total.generated += children->count;

    stock_spares(lane, children->live_count);
    uint64_t **spare = lane->spare_top;
    SlideCounts handed_on = {0};
    uint32_t made = 0;
    *goal = false;
    for (; made < children->live_count; made++) {
        const size_t index = children->live[made];
        const size_t parent = children->child[index].parent;
        const SlideCounts here = {up_to[parent].generated + index + 1, up_to[parent].expanded};
        uint64_t *node = *--spare;
        make_node(lane, index, rules[parent], node);
        if (G_UNLIKELY(slide_summary_h(children->summary[index]) == 0)) {
            g_free(outcome->moves);
            outcome->moves = moves_of(lane, node);
            *goal = true;
            total = here;
            spare++;
            break;
        }
        out[made] = (SlidePending){
            node, {here.generated - handed_on.generated, here.expanded - handed_on.expanded}};
        handed_on = here;
    }
    outcome->counts =
        (SlideCounts){total.generated - handed_on.generated, total.expanded - handed_on.expanded};
    for (size_t parent = 0; parent < count; parent++)
        *spare++ = parents[parent].node;
    lane->spare_top = spare;
    return made;
}

#if SLIDE_HAVE_AVX2
SLIDE_AVX2 static uint32_t expand_avx2(SlideLane *lane, const SlidePending *parents, uint32_t count,
                                       SlidePending *children, SlideOutcome *outcome, bool *goal) {
    return expand(lane, parents, count, children, outcome, goal);
}
#endif

uint32_t slide_lane_expand(SlideLane *lane, const SlidePending *parents, uint32_t count,
                           SlidePending *children, SlideOutcome *outcome, bool *goal) {
#if SLIDE_HAVE_AVX2
    if (lane->iteration->search->vector)
        return expand_avx2(lane, parents, count, children, outcome, goal);
#endif
    return expand(lane, parents, count, children, outcome, goal);
}

bool slide_lane_search(SlideLane *lane, const SlidePending *roots, uint32_t count,
                       SlideLanePoll poll, void *data, SlideOutcome *outcome) {
    lane->unused = lane->nodes;
    lane->spare_top = lane->spare;
    /* The stack grows downwards. Its last entry is no node: it gathers the counts after them all.
     */
    SlidePending *const last = lane->stack_end - 1;
    SlidePending *top = last - count;
    *last = (SlidePending){0};
    for (uint32_t i = 0; i < count; i++)
        top[i] = (SlidePending){
            memcpy(take_node(lane), roots[i].node, lane->node_words * sizeof(uint64_t)),
            roots[i].before};

    uint64_t fresh = 0;
    bool going = true;
    while (top < last && going) {
        const uint32_t width = (uint32_t)MIN(last - top, lane->width);
        SlidePending children[MOST_CHILDREN];
        bool goal = false;
        outcome->counts = (SlideCounts){0};
        const uint32_t made = slide_lane_expand(lane, top, width, children, outcome, &goal);
        for (top += width; goal && top < last; top++)
            *lane->spare_top++ = top->node;
        if (goal)
            last->before = (SlideCounts){0};
        slide_counts_add(&top->before, outcome->counts);
        top = memcpy(top - made, children, made * sizeof *children);

        fresh += lane->children.count;
        if (fresh >= NODES_PER_POLL || top == last) {
            going = poll(data, fresh, top->before.generated);
            fresh = 0;
        }
    }
    outcome->counts = top->before;
    return top == last;
}
