#include "heuristic/pdb/catalogue.h"

#include "heuristic/pdb/pdb_set.h"

/* The partitions behind the catalogue of 5x5. With `roams`, the blank also changes places with each
 * tile of the pattern a. The first is a pinwheel, and the last is Korf and Felner's. The others are
 * from Clausecker's "small compound" catalogue. */
static const struct {
    const char *drawing;
    bool roams;
} five_by_five[] = {
    {"aabbb-aabbb-aa.cc-dddcc-dddcc", true},  {".abbb-aabbb-aaacc-dddcc-dddcc", false},
    {".aabb-aabbb-aabcc-dddcc-dddcc", true},  {".abbb-aabbb-aaacc-ccccd-ddddd", false},
    {".abbb-aabbb-accdd-accdd-accdd", true},  {".aabb-aaccb-aaccb-dddcb-dddcb", false},
    {".abbb-aabbb-acccd-acccd-adddd", false}, {".aabb-aaabb-ccabb-ccddd-ccddd", false},
};

static SlidePuzzle *puzzle_with_blank_in(SlideSize size, uint32_t blank) {
    uint32_t goal[SLIDE_MAX_PDB_CELLS];
    for (uint32_t cell = 0; cell < slide_size_cells(size); cell++)
        goal[cell] = cell == blank ? 0 : cell + (cell < blank);
    return slide_puzzle_new_with_goal(size, goal, NULL);
}

static void add_once(GArray *catalogue, SlidePattern pattern) {
    for (guint i = 0; i < catalogue->len; i++)
        if (slide_pattern_equal(&g_array_index(catalogue, SlidePattern, i), &pattern))
            return;
    g_array_append_val(catalogue, pattern);
}

static void add_partition(GArray *catalogue, SlideSize size, uint32_t blank, const char *text) {
    g_autoptr(SlidePuzzle) puzzle = puzzle_with_blank_in(size, blank);
    SlidePartitions partitions;
    const SlideCostTable unit = {.cost = SLIDE_COST_UNIT};
    const bool parsed = slide_partitions_parse(puzzle, &unit, text, &partitions, NULL);
    SLIDE_ASSERT(parsed);
    for (uint32_t i = 0; i < partitions.partition[0].count; i++) {
        SlideSymmetry unused;
        add_once(catalogue, slide_canonical_pattern(puzzle, &unit,
                                                    partitions.partition[0].pattern[i], &unused));
    }
}

static void add_five_by_five(GArray *catalogue, SlideSize size) {
    for (size_t i = 0; i < G_N_ELEMENTS(five_by_five); i++) {
        const char *drawing = five_by_five[i].drawing;
        for (uint32_t cell = 0; cell < slide_size_cells(size); cell++) {
            const size_t mark = cell + cell / size.cols;
            if (drawing[mark] != '.' && !(drawing[mark] == 'a' && five_by_five[i].roams))
                continue;
            g_autofree char *moved = g_strdelimit(g_strdup(drawing), ".", 'a');
            moved[mark] = '.';
            add_partition(catalogue, size, cell, moved);
        }
    }
}

GArray *slide_catalogue_new(SlideSize size, const char *usual_partition) {
    GArray *catalogue = g_array_new(FALSE, FALSE, sizeof(SlidePattern));
    if (slide_size_equal(size, (SlideSize){5, 5}) && g_str_equal(usual_partition, "6-6-6-6"))
        add_five_by_five(catalogue, size);
    else
        for (uint32_t blank = 0; blank < slide_size_cells(size); blank++)
            add_partition(catalogue, size, blank, usual_partition);
    return catalogue;
}

bool slide_catalogue_obtain(const GArray *catalogue, SlidePdbStore *store, SlideBudget *budget,
                            SlideMonitor *monitor) {
    for (guint i = 0; i < catalogue->len; i++)
        if (!slide_pdb_store_get(store, &g_array_index(catalogue, SlidePattern, i), true, budget, monitor))
            return false;
    return true;
}

SlideStatus slide_heuristic_prepare_catalogue(SlideHeuristic *heuristic, const SlideControl *control) {
    g_return_val_if_fail(heuristic->prepared, SLIDE_STATUS_INVALID);
    const char *partition = slide_values_text(&heuristic->values, "partition");
    if (!heuristic->evaluator->is_additive_pdb || partition[strspn(partition, "0123456789-")] != '\0')
        return SLIDE_STATUS_INVALID;
    g_autoptr(SlideControl) fallback = NULL;
    SlideMonitor monitor;
    slide_monitor_start(&monitor, slide_control_or_default(control, &fallback));
    slide_monitor_begin_setup(&monitor);
    g_autoptr(GArray) catalogue = slide_catalogue_new(heuristic->puzzle->size, partition);
    slide_catalogue_obtain(catalogue, ((SlidePdbSet *)heuristic->data)->store, &heuristic->own_budget, &monitor);
    slide_monitor_end_setup(&monitor);
    for (guint i = 0; i < catalogue->len; i++)
        heuristic->uncached |= !slide_pdb_is_cached(&g_array_index(catalogue, SlidePattern, i));
    return monitor.status;
}

static bool is_listed(const SlideCandidates *candidates, uint32_t cells) {
    for (uint32_t i = 0; i < candidates->pattern_count; i++)
        if (candidates->pattern[i].cells == cells)
            return true;
    return false;
}

/* Lists each mirror image and rotation of the database's pattern that it serves for this goal. */
static void list_images(SlideCandidates *candidates, const SlidePdb *pdb) {
    const SlidePuzzle *puzzle = candidates->puzzle;
    SlideSymmetry symmetries[SLIDE_MAX_SYMMETRIES];
    const uint32_t count = slide_symmetries(puzzle->size, symmetries);
    for (const SlideSymmetry *symmetry = symmetries; symmetry < symmetries + count; symmetry++) {
        uint32_t cells = 0;
        for (uint32_t cell = 0; cell < puzzle->cells; cell++)
            cells |= (pdb->pattern.cells >> symmetry->cell[cell] & 1) << cell;
        if (pdb->pattern.region >> symmetry->cell[puzzle->home[0]] & 1 &&
            !is_listed(candidates, cells) &&
            candidates->pattern_count < SLIDE_MAX_CANDIDATE_PATTERNS)
            candidates->pattern[candidates->pattern_count++] =
                (SlideCandidatePattern){cells, slide_lookup_in(pdb, symmetry), 0};
    }
}

static void add_candidate(SlideCandidates *candidates, const uint32_t *chosen, uint32_t count) {
    SlidePartition *partition = &candidates->partition[candidates->count];
    partition->count = count;
    for (uint32_t i = 0; i < count; i++) {
        partition->pattern[i] = candidates->pattern[chosen[i]].cells;
        candidates->pattern[chosen[i]].partitions |= UINT64_C(1) << candidates->count;
    }
    candidates->count++;
}

/* Finds the exact covers of the cells `left`, by backtracking on the pattern of the lowest one. */
static void cover(SlideCandidates *candidates, uint32_t left) {
    uint32_t chosen[SLIDE_MAX_PDB_CELLS];
    uint32_t depth = 0;
    for (uint32_t next = 0; candidates->count < SLIDE_MAX_CANDIDATES; next++) {
        if (next == candidates->pattern_count) {
            if (depth == 0)
                return;
            next = chosen[--depth];
            left |= candidates->pattern[next].cells;
            continue;
        }
        const uint32_t cells = candidates->pattern[next].cells;
        if ((cells & ~left) || !(cells & left & -left))
            continue;
        chosen[depth] = next;
        if (cells == left) {
            add_candidate(candidates, chosen, depth + 1);
            continue;
        }
        left ^= cells;
        depth++;
        next = UINT32_MAX; /* the loop goes on with the first pattern */
    }
}

void slide_list_candidates(SlideCandidates *candidates, const SlidePuzzle *puzzle,
                           const SlidePdbStore *store, uint32_t databases) {
    candidates->puzzle = puzzle;
    candidates->count = candidates->pattern_count = 0;
    for (uint32_t i = 0; i < databases; i++)
        list_images(candidates, slide_pdb_store_at(store, i));
    cover(candidates, ((1U << puzzle->cells) - 1) ^ 1U << puzzle->home[0]);

    uint32_t used = 0;
    for (uint32_t i = 0; i < candidates->pattern_count; i++)
        if (candidates->pattern[i].partitions)
            candidates->pattern[used++] = candidates->pattern[i];
    candidates->pattern_count = used;
}
