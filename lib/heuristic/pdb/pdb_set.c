#include "heuristic/pdb/pdb_set.h"

#include "heuristic/pdb/default_partition.h"

bool slide_pdb_set_init(SlidePdbSet *set, SlideHeuristic *heuristic, GError **error) {
    const char *partition = slide_values_text(&heuristic->values, "partition");
    if (partition && !slide_partitions_parse(heuristic->puzzle, &heuristic->cost_table, partition,
                                             &set->partitions, error))
        return false;
    heuristic->names_tiles = set->partitions.lists_tiles;
    return true;
}

void slide_pdb_set_clear(SlidePdbSet *set) {
    slide_pdb_store_unref(set->store);
}

void slide_pdb_use_store(SlideHeuristic *heuristic, SlidePdbStore *store) {
    SlidePdbSet *set = heuristic->data;
    SLIDE_ASSERT(slide_is_pdb(heuristic) && !set->store);
    set->store = slide_pdb_store_ref(store);
}

SlideHeuristic *slide_pdb_new(const SlidePuzzle *puzzle, const SlideCostTable *costs,
                              const char *partition, SlidePdbStore *store, GError **error) {
    SlideValues values;
    slide_values_init(&values, slide_pdb.parameters);
    slide_values_set(&values, "partition", partition, NULL);
    SlideHeuristic *heuristic =
        slide_heuristic_create(&slide_pdb, puzzle, costs->cost, costs->precision, &values, error);
    if (heuristic)
        slide_pdb_use_store(heuristic, store);
    return heuristic;
}

void slide_pdb_set_choose_default(SlidePdbSet *set, SlideHeuristic *heuristic,
                                  const SlideBudget *budget) {
    if (set->partitions.count > 0)
        return;
    const SlidePartitionChoice choice = slide_choose_partition(
        heuristic->puzzle, &heuristic->cost_table, UINT64_MAX, slide_budget_room(budget));
    slide_values_set(&heuristic->values, "partition", choice.partition, NULL);
    slide_pdb_set_init(set, heuristic, NULL);
}

const SlidePdb *slide_pdb_set_get(SlidePdbSet *set, SlideHeuristic *heuristic, uint32_t cells,
                                  SlideSymmetry *symmetry, SlideBudget *budget,
                                  SlideMonitor *monitor) {
    const SlidePattern pattern =
        slide_canonical_pattern(heuristic->puzzle, &heuristic->cost_table, cells, symmetry);
    if (!set->store)
        set->store = slide_pdb_store_new();
    /* A heuristic for one board has a goal of its own. Listed tiles, and tiles of one cost, are in
     * other cells for nearly every goal, so their databases would never be needed again. Other
     * patterns depend only on the goal's blank. */
    const bool to_cache = !heuristic->for_one_board ||
                          (!set->partitions.lists_tiles && !slide_cost_is_weighted(pattern.cost));
    const SlidePdb *pdb = slide_pdb_store_get(set->store, &pattern, to_cache, budget, monitor);
    heuristic->uncached |= pdb && !slide_pdb_is_cached(&pattern);
    return pdb;
}
