/* The reflections and rotations that map a board onto its upright shape, which is no wider than
 * tall. Patterns that these map to the same cells share a pattern database. */
#pragma once

#include "board/puzzle.h"
#include "heuristic/pdb/pdb.h"

typedef struct {
    uint8_t cell[SLIDE_MAX_PDB_CELLS]; /* for each cell of the board, its image */
} SlideSymmetry;

static inline SlideSize slide_upright(SlideSize size) {
    return (SlideSize){MAX(size.rows, size.cols), MIN(size.rows, size.cols)};
}

#define SLIDE_MAX_SYMMETRIES 8

/* Fills in the 4 symmetries of a rectangle or the 8 of a square, and returns their number. */
uint32_t slide_symmetries(SlideSize size, SlideSymmetry *symmetries);

uint32_t slide_symmetry_apply(const SlideSymmetry *symmetry, uint32_t cells);

/* The canonical pattern for the goal cells `cells`: among their images, the one with the smallest
 * masks. Sets `symmetry` to the symmetry that gives that image. */
SlidePattern slide_canonical_pattern(const SlidePuzzle *puzzle, const SlideCostTable *costs,
                                     uint32_t cells, SlideSymmetry *symmetry);
