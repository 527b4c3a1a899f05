#include "search/ida/pass.h"

#include "base/avx2.h"

#if SLIDE_HAVE_AVX2

enum { STRIDE = 2 * SLIDE_LANES };

typedef struct {
    __m256i away, field_mask, blank_shift, tile_shift;
} Constants;

/* Eight children: the two words that the move changed, and a mask of those to drop. */
typedef struct {
    __m256i blank_word, tile_word;
    uint32_t dead;
} Children;

/* The children of the nodes `ahead` of the cursor. */
SLIDE_INLINE SLIDE_AVX2 Children make(const Constants *move, bool one_plane, const SlideCursor *in,
                                      ptrdiff_t ahead) {
    const __m256i blank_word = slide_load(in->at + ahead);
    const __m256i tile_word = one_plane ? blank_word : slide_load(in->at + in->plane[1] + ahead);
    const __m256i slack = _mm256_srlv_epi32(blank_word, move->blank_shift) & move->field_mask;
    const __m256i tile = _mm256_srlv_epi32(tile_word, move->tile_shift) & move->field_mask;
    const __m256i cost = _mm256_srlv_epi32(move->away, tile) & _mm256_set1_epi32(1);
    const __m256i slack_left = _mm256_sub_epi32(slack, cost);
    const __m256i filled = blank_word ^ _mm256_sllv_epi32(tile ^ slack, move->blank_shift);
    const __m256i vacating = _mm256_sllv_epi32(tile ^ slack_left, move->tile_shift);
    const __m256i vacated = (one_plane ? filled : tile_word) ^ vacating;
    return (Children){one_plane ? vacated : filled, vacated, slide_negative_lanes(slack_left)};
}

/* Appends the live children of the nodes at `in`, and advances both cursors. */
SLIDE_INLINE SLIDE_AVX2 void keep(Children children, uint32_t planes, bool one_plane,
                                  SlideCursor *in, SlideCursor *out) {
    const __m256i order = slide_load_bytes(&slide_survivors[children.dead]);
    slide_store_packed(out->at, children.blank_word, order);
    if (!one_plane)
        slide_store_packed(out->at + out->plane[1], children.tile_word, order);
    for (uint32_t i = one_plane ? 1 : 2; i < planes; i++)
        slide_store_packed(out->at + out->plane[i], slide_load(in->at + in->plane[i]), order);
    in->at += SLIDE_LANES;
    out->at += __builtin_popcount(children.dead ^ 0xff);
}

SLIDE_INLINE SLIDE_AVX2 uint32_t pass(const SlideRoute *route, uint32_t planes, bool one_plane,
                                      SlideRun from, uint32_t count, SlideRun to) {
    const Constants move = {.away = _mm256_set1_epi32((int)route->away),
                            .field_mask = _mm256_set1_epi32((int)route->field_mask),
                            .blank_shift = _mm256_set1_epi32((int)route->blank_shift),
                            .tile_shift = _mm256_set1_epi32((int)route->tile_shift)};
    SlideCursor in = slide_cursor(route, planes, from);
    SlideCursor out = slide_cursor(route, planes, to);
    const uint32_t *const first_out = out.at;

    Children even = make(&move, one_plane, &in, 0);
    Children odd = make(&move, one_plane, &in, SLIDE_LANES);
    for (const uint32_t *end = in.at + (count - count % STRIDE); in.at != end;) {
        const Children next_even = make(&move, one_plane, &in, STRIDE);
        keep(even, planes, one_plane, &in, &out);
        const Children next_odd = make(&move, one_plane, &in, STRIDE);
        keep(odd, planes, one_plane, &in, &out);
        even = next_even;
        odd = next_odd;
    }
    if (count % STRIDE != 0) {
        const uint32_t absent = 0xffffU << count % STRIDE;
        even.dead |= absent & 0xff;
        odd.dead |= (absent >> SLIDE_LANES) & 0xff;
        keep(even, planes, one_plane, &in, &out);
        keep(odd, planes, one_plane, &in, &out);
    }
    return (uint32_t)(out.at - first_out);
}

SLIDE_INLINE SLIDE_AVX2 uint32_t pass_planes(const SlideRoute *route, uint32_t planes,
                                             SlideRun from, uint32_t count, SlideRun to) {
    return route->one_plane ? pass(route, planes, true, from, count, to)
                            : pass(route, planes, false, from, count, to);
}

SLIDE_AVX2 uint32_t slide_pass_avx2(const SlideRoute *route, SlideRun from, uint32_t count,
                                    SlideRun to) {
    if (route->planes == 2) /* up to 16 cells */
        return pass_planes(route, 2, from, count, to);
    if (route->planes == 5) /* 5x5 */
        return pass_planes(route, 5, from, count, to);
    return pass_planes(route, route->planes, from, count, to);
}
#endif
