/* The kernels: hot loops that are compiled once for each instruction set. Callers reach them only
 * through a SlideKernels, so a new instruction set means new lines here and in kernels.c alone. */
#pragma once

#include "base/compiler.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum { SLIDE_ISA_PORTABLE, SLIDE_ISA_AVX2 } SlideIsa;

#if SLIDE_HAVE_AVX2
#define SLIDE_IF_AVX2(...) __VA_ARGS__
#else
#define SLIDE_IF_AVX2(...)
#endif

#define SLIDE_DECLARE_KERNEL(type, name)     \
    SLIDE_IF_AVX2(type slide_##name##_avx2;) \
    type slide_##name##_portable

/* Defines slide_NAME_portable() and its twins. The last argument is their one statement: a call of
 * a SLIDE_INLINE function, which may be passed the constant `isa`. */
#define SLIDE_DEFINE_KERNEL(result, name, parameters, ...)               \
    result slide_##name##_portable parameters {                          \
        const SlideIsa isa __attribute__((unused)) = SLIDE_ISA_PORTABLE; \
        __VA_ARGS__;                                                     \
    }                                                                    \
    SLIDE_IF_AVX2(SLIDE_AVX2 result slide_##name##_avx2 parameters {     \
        const SlideIsa isa __attribute__((unused)) = SLIDE_ISA_AVX2;     \
        __VA_ARGS__;                                                     \
    })

/* The arguments belong to the folders that define the kernels. */
struct SlideSimdIndex;
struct SlideBatchedDfs;
struct SlideBfsBatch;
struct SlideChildren;
struct SlideCountBatch;
struct SlideUphillCache;
struct SlideHeuristic;
struct SlideSiblings;
struct SlideUphillMiss;
struct SlideNodeArrays;
struct SlideMoveMasks;
struct SlideMultiPdb;
struct SlideGather;
struct SlideLookups;
struct SlideGatherSource;
struct SlideLearnedBeam;
struct SlideModel;
struct SlideMovedSums;

typedef uint64_t SlideGatherKernel(const struct SlideGather *gather, uint32_t block,
                                   const struct SlideGatherSource *sources, uint32_t count,
                                   uint32_t thread);
typedef void SlideBuildKernel(void *builder, uint32_t thread);
typedef void SlideLookUpKernel(const struct SlideLookups *lookups, struct SlideChildren *children);
typedef void SlideSimdLookUpKernel(const struct SlideSimdIndex *simd,
                                   struct SlideChildren *children);
typedef void SlideUphillKernel(const struct SlideUphillCache *cache,
                               const struct SlideUphillMiss *misses, size_t count);
typedef uint64_t SlideMultiLookUpKernel(const struct SlideMultiPdb *multi, uint32_t cells,
                                        const uint8_t *tiles);
typedef void SlideUpdateKernel(const struct SlideHeuristic *heuristic,
                               const struct SlideSiblings *siblings);
typedef void SlideBfsKernel(struct SlideBfsBatch *batch, uint32_t item);
typedef uint32_t SlideExpandKernel(const struct SlideMoveMasks *masks, struct SlideNodeArrays from,
                                   uint32_t count, struct SlideNodeArrays to);
typedef void SlideBatchKernel(struct SlideBatchedDfs *dfs);
typedef void SlideCountKernel(struct SlideCountBatch *batch);
typedef uint32_t SlideBeamKernel(const struct SlideLearnedBeam *beam, uint32_t block);
typedef int32_t SlideMoveSumsKernel(const struct SlideMovedSums *moved, size_t channels,
                                    const int16_t *output, int16_t *sums);
typedef void SlideSliceKernel(struct SlideModel *model, uint32_t slice);

typedef struct {
    const char *name;
    SlideGatherKernel *gather;             /* space/gather.c */
    SlideBuildKernel *build_pdb;           /* heuristic/pdb/build.c */
    SlideBuildKernel *build_multi_pdb;     /* heuristic/pdb/multi_tile_build.c */
    SlideLookUpKernel *look_up;            /* heuristic/pdb/look_up.c */
    SlideSimdLookUpKernel *simd_look_up;   /* heuristic/pdb/look_up_avx2.c; or NULL */
    SlideUphillKernel *find_uphill;        /* heuristic/pdb/uphill.c */
    SlideMultiLookUpKernel *multi_look_up; /* heuristic/pdb/multi_tile_look_up.c */
    SlideUpdateKernel *weighted_look_up;   /* heuristic/pdb/weighted_look_up.c */
    SlideBfsKernel *bfs_step;              /* search/algorithms/bfs/batch.c */
    SlideExpandKernel *expand;             /* search/algorithms/ida/expand_kernel.h */
    SlideBatchKernel *expand_batch;        /* search/algorithms/ida/batched_engine.c */
    SlideCountKernel *count_batch;         /* search/algorithms/ida/count_kernel.h; or NULL */
    SlideMoveSumsKernel *move_sums;        /* heuristic/learned/learned.c */
    SlideBeamKernel *expand_beam;          /* search/learned_beam/expand_kernel.c */
    SlideSliceKernel *forward, *backward;  /* search/training/gradient.c */
} SlideKernels;

SLIDE_DECLARE_KERNEL(SlideGatherKernel, gather);
SLIDE_DECLARE_KERNEL(SlideBuildKernel, build_pdb);
SLIDE_DECLARE_KERNEL(SlideBuildKernel, build_multi_pdb);
SLIDE_DECLARE_KERNEL(SlideLookUpKernel, look_up);
SLIDE_DECLARE_KERNEL(SlideUphillKernel, find_uphill);
SLIDE_DECLARE_KERNEL(SlideMultiLookUpKernel, multi_look_up);
SLIDE_DECLARE_KERNEL(SlideUpdateKernel, weighted_look_up);
SLIDE_DECLARE_KERNEL(SlideBfsKernel, bfs_step);
SLIDE_DECLARE_KERNEL(SlideExpandKernel, expand);
SLIDE_DECLARE_KERNEL(SlideBatchKernel, expand_batch);
SLIDE_DECLARE_KERNEL(SlideMoveSumsKernel, move_sums);
SLIDE_DECLARE_KERNEL(SlideBeamKernel, expand_beam);
SLIDE_DECLARE_KERNEL(SlideSliceKernel, forward);
SLIDE_DECLARE_KERNEL(SlideSliceKernel, backward);
SLIDE_IF_AVX2(SlideSimdLookUpKernel slide_simd_look_up_avx2;)
SLIDE_IF_AVX2(SlideCountKernel slide_count_batch_avx2;)
SLIDE_IF_AVX2(SlideBeamKernel slide_expand_beam_avx512;)
SLIDE_IF_AVX2(SlideSliceKernel slide_forward_avx512, slide_backward_avx512;)

/* The fastest kernels that the processor runs, or at most those that SLIDEKIT_SIMD names. This
 * reads the environment, so keep the answer with the solver, heuristic or enumeration. */
const SlideKernels *slide_choose_kernels(void);
