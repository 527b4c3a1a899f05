#include "space/orders.h"

#include <string.h>

uint32_t slide_order_rank(const SlideOrder *order) {
    uint32_t rank = 0;
    for (uint32_t i = 0; i < order->count; i++) {
        rank *= order->count - i;
        for (uint32_t later = i + 1; later < order->count; later++)
            rank += order->item[later] < order->item[i];
    }
    return rank;
}

SlideOrder slide_order_at(uint32_t count, uint32_t rank) {
    SlideOrder order = {.count = count};
    for (uint32_t i = count; i-- > 0;) {
        order.item[i] = (uint8_t)(rank % (count - i));
        rank /= count - i;
        for (uint32_t later = i + 1; later < count; later++)
            order.item[later] = (uint8_t)(order.item[later] + (order.item[later] >= order.item[i]));
    }
    return order;
}

uint32_t slide_order_parity(const SlideOrder *order) {
    uint32_t parity = 0;
    for (uint32_t i = 0; i < order->count; i++)
        for (uint32_t later = i + 1; later < order->count; later++)
            parity ^= order->item[later] < order->item[i];
    return parity;
}

SlideOrder slide_order_with_parity(uint32_t count, uint32_t index, uint32_t parity) {
    SlideOrder order = slide_order_at(count, 2 * index);
    if (count > 1 && slide_order_parity(&order) != parity)
        slide_order_shift(&order, count - 2, count - 1);
    return order;
}

void slide_order_shift(SlideOrder *order, uint32_t from, uint32_t to) {
    const SlideOrder before = *order;
    for (uint32_t i = 0; i < order->count; i++)
        order->item[i] =
            before.item[i == to ? from : i + (i >= from && i < to) - (i <= from && i > to)];
}

static uint32_t below(uint32_t place) {
    return (1U << place) - 1;
}

SlideShift slide_split_shift(uint32_t places, uint32_t from, uint32_t to) {
    const uint32_t among_five = (places >> from) & 1;
    const uint32_t without = (places & below(from)) | ((places >> 1) & ~below(from));
    const uint32_t after = (without & below(to)) | among_five << to | (without & ~below(to)) << 1;
    return (SlideShift){
        .places = after,
        .among_five = among_five,
        .from = (uint32_t)__builtin_popcount((among_five ? places : ~places) & below(from)),
        .to = (uint32_t)__builtin_popcount((among_five ? after : ~after) & below(to))};
}

void slide_bit_map_init(SlideBitMap *map, uint32_t count, uint32_t from, uint32_t to,
                        uint32_t parity) {
    memset(map, 0, sizeof *map);
    uint64_t masks[2 * SLIDE_WORD_BITS] = {0}; /* by the distance up to the target, offset */
    for (uint32_t bit = 0; 2 * bit < slide_factorial(count); bit++) {
        SlideOrder order = slide_order_with_parity(count, bit, parity);
        slide_order_shift(&order, from, to);
        map->target[bit] = (uint8_t)(slide_order_rank(&order) / 2);
        masks[SLIDE_WORD_BITS + map->target[bit] - bit] |= UINT64_C(1) << bit;
    }
    for (uint32_t i = 0; i < 2 * SLIDE_WORD_BITS; i++) {
        if (masks[i] == 0)
            continue;
        map->raised += i < SLIDE_WORD_BITS;
        map->term[map->terms].mask = masks[i];
        map->term[map->terms++].amount =
            i < SLIDE_WORD_BITS ? SLIDE_WORD_BITS - i : i - SLIDE_WORD_BITS;
    }
}
