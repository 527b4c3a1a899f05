/* The heuristic "pdb" at unit cost: it obtains the pattern databases and evaluates start states.
 * look_up.h explains the hstate, and how a move updates it. */
#include "heuristic/pdb/simd_index.h"

#include "base/kernels.h"

enum { FEWEST_FOR_SIMD = 8 }; /* a smaller batch of children takes the scalar look-ups */

typedef struct {
    SlidePdbSet set;
    SlideLookups lookups;
    const SlideKernels *kernels;
    SlideSimdIndex simd; /* may be empty */
} Additive;

static bool init(SlideHeuristic *heuristic, GError **error) {
    Additive *additive = heuristic->data = g_new0(Additive, 1);
    additive->kernels = slide_choose_kernels();
    return slide_pdb_set_init(&additive->set, heuristic, error);
}

static void free_data(void *data) {
    Additive *additive = data;
    slide_buffer_free(&additive->simd.memory);
    slide_pdb_set_clear(&additive->set);
    g_free(additive);
}

static void prepare(SlideHeuristic *heuristic, SlideBudget *budget, SlideMonitor *monitor) {
    Additive *additive = heuristic->data;
    if (slide_lookups_prepare(&additive->lookups, &additive->set, heuristic, budget, monitor) &&
        additive->kernels->simd_look_up && !additive->simd.memory.data)
        slide_simd_index_init(&additive->simd, &additive->lookups, heuristic->puzzle->size, budget);
}

const SlideLookups *slide_pdb_lookups(const SlideHeuristic *heuristic) {
    return &((const Additive *)heuristic->data)->lookups;
}

static void start(const SlideHeuristic *heuristic, const uint8_t *tiles, uint64_t *hstate) {
    const SlideLookups *lookups = slide_pdb_lookups(heuristic);
    uint64_t h = 0;
    hstate[0] = 0;
    for (uint32_t p = 0; p < lookups->partitions; p++) {
        uint64_t sum = 0;
        for (uint32_t word = lookups->first_word[p]; word < lookups->first_word[p + 1]; word++) {
            const SlideLookup *lookup = &lookups->by_word[word];
            uint32_t manhattan = 0;
            const SlidePatternState state =
                slide_pattern_state_of(lookup, heuristic->puzzle, tiles, &manhattan);
            const uint32_t distance = slide_pattern_distance(lookup, state, manhattan);
            hstate[word] =
                slide_pattern_word(lookup, state.occupied, state.perm_index, distance % 4);
            sum += distance;
        }
        hstate[0] |= (sum & UINT8_MAX) << slide_sum_shift(p);
        h = MAX(h, sum);
    }
    hstate[0] |= h;
}

static void evaluate(const SlideHeuristic *heuristic, SlideChildren *children) {
    const Additive *additive = heuristic->data;
    if (additive->simd.memory.data && children->count >= FEWEST_FOR_SIMD)
        additive->kernels->simd_look_up(&additive->simd, children);
    else
        additive->kernels->look_up(&additive->lookups, children);
}

static const SlideEvaluator evaluator = {
    .for_multi = &slide_multi_pdb,
    .for_weighted = &slide_weighted_pdb,
    .changes_by_one = true,
    .is_additive_pdb = true,
    .init = init,
    .prepare = prepare,
    .free_data = free_data,
    .start = start,
    .evaluate = evaluate,
};

const SlideHeuristicDeclaration slide_pdb = {
    .size = sizeof(SlideHeuristicDeclaration),
    .info = {.name = "pdb",
             .summary = "pattern databases, built once and cached",
             .max_cells = SLIDE_MAX_PDB_CELLS,
             .costs = SLIDE_ALL_COSTS,
             .traits = SLIDE_ADMISSIBLE | SLIDE_CONSISTENT | SLIDE_IGNORES_TILE_NAMES},
    .parameters =
        (const SlideParameter[]){
            {.name = "partition",
             .summary = "sizes (6-6-3), tiles (1,2/3,4,5) or a drawing (aab-bb.); + joins several",
             .type = SLIDE_PARAMETER_TEXT,
             .implies_heuristic = true},
            {0}},
    .evaluator = &evaluator,
};
