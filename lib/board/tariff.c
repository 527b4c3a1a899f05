#include "board/tariff.h"

#include <math.h>

/* Larger boards have longer solutions, and need the bits for those. */
#define FINE_UNIT ((SlideTicks)1 << 44)
#define COARSE_UNIT ((SlideTicks)1 << 36)
/* More than a sum of doubles is off by, and less than matters to a search. */
#define SUMMING_ERROR 1e-9

static SlideTicks multiple_of_every_tile(uint32_t cells) {
    SlideTicks multiple = 1;
    for (uint32_t tile = 2; tile < cells; tile++)
        for (const SlideTicks before = multiple; multiple % tile != 0;)
            multiple += before;
    while (multiple < FINE_UNIT)
        multiple *= 2;
    return multiple;
}

/* The root of 8 is exactly twice that of 2. Roots of square-free numbers have no such relations. */
static SlideTicks root_of(uint32_t tile, SlideTicks unit) {
    uint32_t factor = (uint32_t)sqrt(tile);
    while (tile % (factor * factor) != 0)
        factor--;
    const uint32_t square_free = tile / (factor * factor);
    return factor * llround(sqrt(square_free) * (double)unit);
}

void slide_tariff_init(SlideTariff *tariff, SlideCost cost, uint32_t cells, bool fine) {
    tariff->cost = cost;
    tariff->whole = cost != SLIDE_COST_INVERSE && cost != SLIDE_COST_SQRT;
    tariff->unit = tariff->whole                                    ? 1
                   : !fine || cells > SLIDE_MAX_EXACT_INVERSE_CELLS ? COARSE_UNIT
                   : cost == SLIDE_COST_INVERSE                     ? multiple_of_every_tile(cells)
                                                                    : FINE_UNIT;
    tariff->price[0] = 0;
    for (uint32_t tile = 1; tile < cells; tile++)
        tariff->price[tile] = cost == SLIDE_COST_INVERSE ? (tariff->unit + tile / 2) / tile
                              : cost == SLIDE_COST_SQRT  ? root_of(tile, tariff->unit)
                                                         : (SlideTicks)slide_step_cost(cost, tile);
}

SlideTicks slide_ticks_from_cost(const SlideTariff *tariff, double cost) {
    const double ticks = ceil((cost - SUMMING_ERROR) * (double)tariff->unit);
    const double most = tariff->whole ? UINT32_MAX : (double)SLIDE_MOST_TICKS;
    return ticks > 0 ? (SlideTicks)MIN(ticks, most) : 0;
}

SlideTicks slide_moves_ticks(const SlideTariff *tariff, SlideSize size, const uint32_t *tiles,
                             const char *moves) {
    g_autofree uint64_t *charges = slide_count_charges(size, tiles, moves, tariff->cost);
    SlideTicks sum = 0;
    for (uint32_t tile = 1; tile < slide_size_cells(size); tile++)
        sum += (SlideTicks)charges[tile] * tariff->price[tile];
    return sum;
}
