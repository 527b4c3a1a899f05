#include "board/permutation.h"

#include "base/error.h"
#include "board/puzzle.h"

/* Small boards come in millions, and nearly all are good. */
static bool is_small_permutation(const uint32_t *tiles, uint32_t cells) {
    if (cells >= 64)
        return false;
    uint64_t seen = 0;
    for (uint32_t cell = 0; cell < cells; cell++)
        seen |= UINT64_C(1) << MIN(tiles[cell], 63);
    return seen == (UINT64_C(1) << cells) - 1;
}

SlideCensus slide_take_census(const uint32_t *tiles, uint32_t cells) {
    if (is_small_permutation(tiles, cells))
        return (SlideCensus){.distinct = cells};
    g_autofree bool *seen = g_new0(bool, cells);
    SlideCensus census = {.culprit = SLIDE_NO_CELL};
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (tiles[cell] < cells && !seen[tiles[cell]]) {
            seen[tiles[cell]] = true;
            census.distinct++;
        } else if (census.culprit == SLIDE_NO_CELL) {
            census.culprit = cell;
        }
    }
    while (census.distinct < cells && seen[census.missing])
        census.missing++;
    return census;
}

bool slide_census_fail(SlideCensus census, const uint32_t *tiles, uint32_t cells, GError **error) {
    const uint32_t tile = tiles[census.culprit];
    g_autofree char *missing =
        census.missing ? g_strdup_printf("%u", census.missing) : g_strdup("the blank (0)");
    if (tile >= cells)
        return slide_fail(error, SLIDE_ERROR_INVALID,
                          "tile %u is too large for a board of %u cells, and %s is missing", tile,
                          cells, missing);
    if (tile == 0)
        return slide_fail(error, SLIDE_ERROR_INVALID, "the blank appears twice and %s is missing",
                          missing);
    return slide_fail(error, SLIDE_ERROR_INVALID, "tile %u appears twice and %s is missing", tile,
                      missing);
}

bool slide_board_validate(SlideSize size, const uint32_t *tiles, GError **error) {
    if (!slide_size_validate(size.rows, size.cols, error))
        return false;
    const uint32_t cells = slide_size_cells(size);
    const SlideCensus census = slide_take_census(tiles, cells);
    return census.distinct == cells || slide_census_fail(census, tiles, cells, error);
}
