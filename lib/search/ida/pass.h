/* The innermost loop of IDA*: one move applied to a run of nodes whose blanks share a cell.
 *
 * A node is a few 32-bit words, each in its own array (a plane), so that a register holds eight
 * nodes' worth of the word that a move touches. A move adds 0 or 2 to f, so a node needs no g or h,
 * only its slack, (bound - f) / 2, and that sits in the blank's own field.
 *
 * Where a child is stored depends on which earlier ones survived. Many virtual machines forbid a
 * load to overtake a store whose address is not yet known, so both passes settle survival well
 * ahead of storing; the direct loop is two to three times slower there. */
#pragma once

#include "base/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SLIDE_MAX_PLANES 6
/* A pass may read and write this many words past the ends of its runs. */
#define SLIDE_PASS_OVERRUN 32

typedef struct {
    uint32_t away; /* bit t: this move takes tile t farther from home, and costs a unit of slack */
    uint32_t field_mask;
    uint32_t blank_shift, tile_shift;
    bool one_plane; /* the blank and the tile are in the same plane */
    uint8_t planes;
    uint8_t plane[SLIDE_MAX_PLANES]; /* the blank's, the tile's if another, then the rest */
} SlideRoute;

/* Node i's word of plane p is words[p * stride + i]. */
typedef struct {
    uint32_t *words;
    size_t stride;
} SlideRun;

/* Writes to `to` those children of `count` nodes whose slack is not negative. Returns how many. */
typedef uint32_t (*SlidePassFunc)(const SlideRoute *route, SlideRun from, uint32_t count,
                                  SlideRun to);

uint32_t slide_pass_portable(const SlideRoute *route, SlideRun from, uint32_t count, SlideRun to);
#if SLIDE_HAVE_AVX2
uint32_t slide_pass_avx2(const SlideRoute *route, SlideRun from, uint32_t count, SlideRun to);
#endif

/* A run as a pointer into the blank's plane, and the way from there to the route's other planes. */
typedef struct {
    uint32_t *at;
    ptrdiff_t plane[SLIDE_MAX_PLANES];
} SlideCursor;

SLIDE_INLINE SlideCursor slide_cursor(const SlideRoute *route, uint32_t planes, SlideRun run) {
    SlideCursor cursor = {.at = run.words + route->plane[0] * run.stride};
    for (uint32_t i = 1; i < planes; i++)
        cursor.plane[i] = (route->plane[i] - route->plane[0]) * (ptrdiff_t)run.stride;
    return cursor;
}
