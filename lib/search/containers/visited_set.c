#include "search/containers/visited_set.h"

enum {
    FIRST_SLOTS = 256,
    CHEAP_RANKED_BYTES = 96 << 10, /* 3x3: clearing it costs less than hashing a while longer */
    FEWEST_FOR_SHARDS = 1 << 16,   /* states */
    FEWEST_RANKS_FOR_SHARDS = 1 << 20,
    PLENTY = 4, /* memory is plentiful while a quarter of the budget is used, or less */
    KEYS_AT_ONCE = 256,
};

bool slide_visited_set_init(SlideVisitedSet *visited, SlidePacking packing, SlideBudget *budget) {
    *visited = (SlideVisitedSet){.packing = packing, .budget = budget, .shards = 1};
    return slide_tag_table_init(&visited->shard[0].table, packing, FIRST_SLOTS, budget);
}

void slide_visited_set_clear(SlideVisitedSet *visited) {
    slide_buffer_free(&visited->ranks);
    for (uint32_t i = 0; i < visited->shards; i++)
        slide_tag_table_clear(&visited->shard[i].table);
}

uint64_t slide_visited_set_count(const SlideVisitedSet *visited) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < visited->shards; i++)
        count += visited->shard[i].table.count;
    return count;
}

static bool divide(SlideVisitedSet *visited) {
    const SlidePacking packing = visited->packing;
    SlideTagTable whole = visited->shard[0].table;
    bool fits = true;
    visited->shards = SLIDE_MAX_SHARDS;
    visited->planned_slots = 0;
    for (uint32_t i = 0; i < SLIDE_MAX_SHARDS; i++)
        fits &= slide_tag_table_init(&visited->shard[i].table, packing,
                                     whole.slots / SLIDE_MAX_SHARDS, visited->budget);
    const uint64_t *key = whole.buffer.data;
    for (uint64_t slot = 0; fits && slot < whole.slots; slot++, key += packing.words) {
        if (key[0] == 0)
            continue;
        const uint64_t hash = slide_tag_table_hash(packing, key);
        SlideTagTable *table = &visited->shard[slide_visited_shard(visited, false, hash)].table;
        fits = table->count + 1 < table->slots ||
               slide_tag_table_grow(table, packing, 2 * table->slots);
        if (fits)
            slide_tag_table_add(table, packing, hash, key, key[0] & 15);
    }
    slide_tag_table_clear(&whole);
    return fits;
}

static uint64_t state_of_key(uint64_t key, uint32_t cells) {
    const uint64_t rest = key & ~UINT64_C(15);
    const uint64_t pairs =
        (rest & UINT64_C(0x0f0f0f0f0f0f0f0f)) + (rest >> 4 & UINT64_C(0x0f0f0f0f0f0f0f0f));
    return rest | (cells * (cells - 1) / 2 - (pairs * UINT64_C(0x0101010101010101) >> 56));
}

static void rank_keys(SlideVisitedSet *visited, const uint64_t *keys, size_t count) {
    const uint32_t cells = visited->packing.cells;
    uint64_t full[KEYS_AT_ONCE];
    uint32_t ranks[KEYS_AT_ONCE];
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        full[listed] = keys[i];
        listed += keys[i] != 0;
    }
    for (size_t i = 0; i < listed; i++) {
        const uint64_t state = state_of_key(full[i], cells);
        ranks[i] = slide_rank(state, slide_nibbles_blank(state), cells);
        __builtin_prefetch((uint8_t *)visited->ranks.data + ranks[i] / 2);
    }
    for (size_t i = 0; i < listed; i++)
        slide_ranks_add(visited->ranks.data, ranks[i], full[i] & 15);
}

static size_t ranked_bytes(SlidePacking packing) {
    const bool rankable =
        slide_packing_is_nibbles(packing) && packing.cells <= SLIDE_MAX_RANKED_CELLS;
    return rankable ? slide_rank_count(packing.cells) / 2 + 1 : SIZE_MAX;
}

static bool become_ranked(SlideVisitedSet *visited) {
    if (!slide_buffer_alloc(&visited->ranks, visited->budget, ranked_bytes(visited->packing)))
        return false;
    const uint64_t count = slide_visited_set_count(visited);
    for (SlideShard *shard = visited->shard; shard < visited->shard + visited->shards; shard++) {
        const uint64_t *keys = shard->table.buffer.data;
        for (uint64_t slot = 0; slot < shard->table.slots; slot += KEYS_AT_ONCE)
            rank_keys(visited, keys + slot, MIN(shard->table.slots - slot, KEYS_AT_ONCE));
        slide_tag_table_clear(&shard->table);
        shard->table = (SlideTagTable){0};
    }
    const uint32_t ranks = slide_rank_count(visited->packing.cells);
    visited->shards = ranks < FEWEST_RANKS_FOR_SHARDS ? 1 : SLIDE_MAX_SHARDS;
    visited->rank_shift = g_bit_storage(ranks / SLIDE_MAX_SHARDS);
    visited->shard[0].table.count = count;
    return true;
}

bool slide_visited_set_reorganise(SlideVisitedSet *visited) {
    if (visited->ranks.data)
        return true;
    size_t bytes = 0;
    for (uint32_t i = 0; i < visited->shards; i++)
        bytes += visited->shard[i].table.buffer.bytes;
    const size_t ranked = ranked_bytes(visited->packing);
    if (ranked <= MAX(2 * bytes, CHEAP_RANKED_BYTES) &&
        ranked <= slide_budget_room(visited->budget) && visited->shard[0].table.slots > FIRST_SLOTS)
        return become_ranked(visited);
    return visited->shards > 1 || visited->shard[0].table.count < FEWEST_FOR_SHARDS ||
           divide(visited);
}

/* A table is at most 80% full. With plenty of memory it doubles, which is faster. Otherwise it
 * grows by half, and takes at most 15 bytes for a state of one word. */
static uint64_t slots_for(uint64_t count, uint64_t slots, bool has_plenty) {
    while (count > slots / 5 * 4)
        slots += has_plenty ? slots : slots / 2;
    return slots;
}

bool slide_visited_set_plan_room(SlideVisitedSet *visited, const uint32_t *more) {
    const bool has_plenty = visited->budget->used <= visited->budget->limit / PLENTY;
    for (uint32_t i = 0; !visited->ranks.data && i < visited->shards; i++) {
        const SlideTagTable *table = &visited->shard[i].table;
        visited->planned_slots = slots_for(table->count + more[i],
                                           MAX(table->slots, visited->planned_slots), has_plenty);
    }
    /* Tables that grow at the same time need more memory. */
    for (uint32_t i = 0; !has_plenty && i < visited->shards; i++)
        if (!slide_visited_set_make_room(visited, i))
            return false;
    return true;
}

bool slide_visited_set_make_room(SlideVisitedSet *visited, uint32_t shard) {
    SlideTagTable *table = &visited->shard[shard].table;
    return visited->ranks.data || visited->planned_slots <= table->slots ||
           slide_tag_table_grow(table, visited->packing, visited->planned_slots);
}

uint32_t slide_visited_set_tag(const SlideVisitedSet *visited, const uint64_t *state,
                               uint32_t blank) {
    const bool ranked = visited->ranks.data != NULL;
    const uint64_t place = slide_visited_place(visited->packing, ranked, state, blank);
    if (ranked)
        return (uint32_t)(((const uint8_t *)visited->ranks.data)[place / 2] >> (place % 2 * 4)) &
               15;
    const SlideTagTable *table = &visited->shard[slide_visited_shard(visited, false, place)].table;
    return slide_tag_table_find(table, visited->packing, place, state)[0] & 15;
}
