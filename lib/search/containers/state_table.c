#include "search/containers/state_table.h"

enum { FIRST_SLOTS = 512, SLOTS_AT_ONCE = 256 };

/* Calls an inlined function, with the layout as a constant if states are one word of nibbles. */
#define WITH_LAYOUT(layout, function, ...)                                                           \
    (!slide_packing_is_nibbles((layout).packing) ? function((layout), __VA_ARGS__)                   \
     : (layout).width == SLIDE_SLOT_NARROW       ? function(NIBBLES(SLIDE_SLOT_NARROW), __VA_ARGS__) \
     : (layout).width == SLIDE_SLOT_PAIR         ? function(NIBBLES(SLIDE_SLOT_PAIR), __VA_ARGS__)   \
     : (layout).width == SLIDE_SLOT_HALF         ? function(NIBBLES(SLIDE_SLOT_HALF), __VA_ARGS__)   \
                                                 : function(NIBBLES(SLIDE_SLOT_WIDE), __VA_ARGS__))
#define NIBBLES(width) ((SlideSlotLayout){slide_nibbles(0), (width)})

bool slide_state_table_init(SlideStateTable *table, SlidePacking packing, SlideBudget *budget,
                            SlideMonitor *monitor) {
    *table = (SlideStateTable){
        .layout = {packing, SLIDE_SLOT_NARROW}, .slots = FIRST_SLOTS, .monitor = monitor};
    return slide_buffer_alloc(&table->buffer, budget,
                              FIRST_SLOTS * slide_slot_bytes(table->layout)) ||
           slide_monitor_stop(monitor, SLIDE_STATUS_MEMORY_LIMIT);
}

void slide_state_table_clear(SlideStateTable *table) {
    slide_buffer_free(&table->buffer);
    table->slots = table->count = 0;
}

typedef struct {
    SlideSlotLayout old_layout;
    SlideStateTable grown;
} Rehash;

static void copy_widening(SlideSlotLayout from, const uint8_t *slot, const uint8_t *end,
                          const SlideStateTable *grown) {
    for (; slot < end; slot += slide_slot_bytes(from)) {
        uint64_t state[SLIDE_MAX_STATE_WORDS];
        memcpy(state, slot, from.packing.words * sizeof *state);
        if (slide_state_table_word(slot, 0) != 0)
            slide_state_table_write(grown->layout,
                                    slide_state_table_find(grown, grown->layout, state), state,
                                    slide_state_table_read(from, slot));
    }
}

/* The full slots are listed first, as a branch on each would often be mispredicted. */
SLIDE_INLINE void copy_alike(SlideSlotLayout layout, const uint8_t *slot, const uint8_t *end,
                             const SlideStateTable *grown) {
    const SlideStateTable table = *grown;
    while (slot < end) {
        const uint8_t *full[SLOTS_AT_ONCE];
        size_t count = 0;
        for (size_t i = 0; i < SLOTS_AT_ONCE && slot < end; i++, slot += slide_slot_bytes(layout)) {
            full[count] = slot;
            count += slide_state_table_word(slot, 0) != 0;
        }
        for (size_t i = 0; i < count; i++) {
            uint64_t state[SLIDE_MAX_STATE_WORDS];
            memcpy(state, full[i], layout.packing.words * sizeof *state);
            memcpy(slide_state_table_find(&table, layout, state), full[i],
                   slide_slot_bytes(layout));
        }
    }
}

static void rehash_piece(const void *old, size_t offset, size_t end, void *grown, void *context) {
    Rehash *rehash = context;
    const uint8_t *slots = old;
    const SlideSlotLayout layout = rehash->grown.layout;
    rehash->grown.buffer.data = grown;
    if (layout.width == rehash->old_layout.width)
        WITH_LAYOUT(layout, copy_alike, slots + offset, slots + end, &rehash->grown);
    else
        copy_widening(rehash->old_layout, slots + offset, slots + end, &rehash->grown);
}

static bool resize(SlideStateTable *table, uint64_t slots, SlideSlotWidth width) {
    const SlideSlotLayout layout = {table->layout.packing, width};
    const size_t bytes = slots * slide_slot_bytes(layout);
    Rehash rehash = {table->layout, {.layout = layout, .buffer.bytes = bytes, .slots = slots}};
    if (!slide_buffer_grow(&table->buffer, bytes, slide_slot_bytes(table->layout), rehash_piece,
                           &rehash))
        return slide_monitor_stop(table->monitor, SLIDE_STATUS_MEMORY_LIMIT);
    table->layout = layout;
    table->slots = slots;
    return true;
}

bool slide_state_table_grow(SlideStateTable *table) {
    return resize(table, 2 * table->slots, table->layout.width);
}

bool slide_state_table_widen(SlideStateTable *table, uint64_t value) {
    SlideSlotWidth width = table->layout.width;
    while (!slide_slot_holds(width, value))
        width *= 2;
    return resize(table, table->slots, width);
}

SLIDE_INLINE SlideFixedCost get(SlideSlotLayout layout, const SlideStateTable *table,
                                const uint64_t *state) {
    return slide_state_table_read(layout, slide_state_table_find(table, layout, state));
}

SlideFixedCost slide_state_table_get(const SlideStateTable *table, const uint64_t *state) {
    return WITH_LAYOUT(table->layout, get, table, state);
}

SLIDE_INLINE SlideVisit offer(SlideSlotLayout layout, SlideStateTable *table, const uint64_t *state,
                              SlideFixedCost g, bool improve) {
    uint8_t *slot = slide_state_table_find(table, layout, state);
    const SlideFixedCost before = slide_state_table_read(layout, slot);
    const bool first = before == SLIDE_INFINITE_COST;
    if (!first && (!improve || g >= before))
        return SLIDE_VISIT_DUPLICATE;
    slide_state_table_write(layout, slot, state, g);
    table->count += first;
    return first ? SLIDE_VISIT_FIRST : SLIDE_VISIT_CHEAPER;
}

SlideVisit slide_state_table_offer(SlideStateTable *table, const uint64_t *state, SlideFixedCost g,
                                   bool improve) {
    if (!slide_state_table_reserve(table, 1) ||
        (!slide_slot_holds(table->layout.width, (uint64_t)g) &&
         !slide_state_table_widen(table, (uint64_t)g)))
        return SLIDE_VISIT_STOP;
    return WITH_LAYOUT(table->layout, offer, table, state, g, improve);
}

uint64_t slide_state_table_count(const SlideStateTable *table) {
    return table->count;
}
