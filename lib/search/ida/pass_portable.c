/* Whether a child survives is a coin toss that no branch predictor wins, so survival is gathered
 * in a mask, and only the survivors are then made. */
#include "search/ida/pass.h"

enum { GROUP = 64 };

SLIDE_INLINE uint32_t cost_of(const SlideRoute *route, uint32_t tile) {
    return (route->away >> tile) & 1;
}

SLIDE_INLINE uint64_t survivors(const SlideRoute *route, const uint32_t *blank_words,
                                const uint32_t *tile_words, uint32_t count) {
    const uint32_t slack_field = route->field_mask << route->blank_shift;
    uint64_t mask = 0;
    for (size_t i = count; i-- > 0;) {
        const uint32_t tile = (tile_words[i] >> route->tile_shift) & route->field_mask;
        mask = 2 * mask + ((blank_words[i] & slack_field) >= cost_of(route, tile));
    }
    return mask;
}

SLIDE_INLINE uint32_t pass(SlideRoute route, uint32_t planes, bool one_plane, SlideRun from,
                           uint32_t count, SlideRun to) {
    SlideCursor in = slide_cursor(&route, planes, from);
    SlideCursor out = slide_cursor(&route, planes, to);
    const uint32_t *const first_out = out.at;
    const ptrdiff_t tile_plane = one_plane ? 0 : in.plane[1];
    const uint32_t blank_unit = 1U << route.blank_shift;
    const uint32_t tile_unit = 1U << route.tile_shift;

    for (uint32_t done = 0; done < count; done += GROUP, in.at += GROUP) {
        const uint32_t group = count - done < GROUP ? count - done : GROUP;
        for (uint64_t live = survivors(&route, in.at, in.at + tile_plane, group); live;
             live &= live - 1, out.at++) {
            const uint32_t *node = in.at + __builtin_ctzll(live);
            const uint32_t slack = (node[0] >> route.blank_shift) & route.field_mask;
            const uint32_t tile = (node[tile_plane] >> route.tile_shift) & route.field_mask;
            const uint32_t filled = node[0] + (tile - slack) * blank_unit;
            const uint32_t vacating = (slack - cost_of(&route, tile) - tile) * tile_unit;
            if (!one_plane)
                out.at[out.plane[1]] = node[tile_plane] + vacating;
            out.at[0] = one_plane ? filled + vacating : filled;
            for (uint32_t i = one_plane ? 1 : 2; i < planes; i++)
                out.at[out.plane[i]] = node[in.plane[i]];
        }
    }
    return (uint32_t)(out.at - first_out);
}

SLIDE_INLINE uint32_t pass_planes(const SlideRoute *route, uint32_t planes, SlideRun from,
                                  uint32_t count, SlideRun to) {
    return route->one_plane ? pass(*route, planes, true, from, count, to)
                            : pass(*route, planes, false, from, count, to);
}

uint32_t slide_pass_portable(const SlideRoute *route, SlideRun from, uint32_t count, SlideRun to) {
    if (route->planes == 2) /* up to 16 cells */
        return pass_planes(route, 2, from, count, to);
    if (route->planes == 5) /* 5x5 */
        return pass_planes(route, 5, from, count, to);
    return pass_planes(route, route->planes, from, count, to);
}
