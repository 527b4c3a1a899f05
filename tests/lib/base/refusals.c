/* The system refuses each large allocation in turn. The linker sends the library's calls here. */
#include "support/support.h"

#include <stdatomic.h>
#include <sys/mman.h>

/* Allocations until the one that fails. */
static atomic_long countdown = -1;

void *__real_calloc(size_t count, size_t bytes);
void *__wrap_calloc(size_t count, size_t bytes);
void *__real_mmap(void *place, size_t bytes, int access, int flags, int file, off_t offset);
void *__wrap_mmap(void *place, size_t bytes, int access, int flags, int file, off_t offset);

void *__wrap_calloc(size_t count, size_t bytes) {
    return countdown-- == 0 ? NULL : __real_calloc(count, bytes);
}

void *__wrap_mmap(void *place, size_t bytes, int access, int flags, int file, off_t offset) {
    return countdown-- == 0 ? MAP_FAILED : __real_mmap(place, bytes, access, flags, file, offset);
}

/* `work` returns a figure, or -1 for the status of the memory limit. */
static void refuse_each(double (*work)(const void *data), const void *data) {
    countdown = -1;
    const double expected = work(data);
    assert_true(expected >= 0);
    long refused = 0;
    do {
        countdown = refused++;
        const double found = work(data);
        assert_true(found == -1 || found == expected);
    } while (countdown < 0);
    countdown = -1;
}

typedef struct {
    const char *algorithm, *heuristic;
    SlideCost cost;
} Method;

static double solve(const void *data) {
    const Method *method = data;
    const Board board = board_of("5 8 1/7 0 3/2 6 4");
    g_autoptr(SlidePuzzle) puzzle = slide_puzzle_new(board.size, SLIDE_GOAL_LAST, NULL);
    g_autoptr(SlideOptions) options = options_named(method->algorithm, method->heuristic, NULL);
    slide_options_set_cost(options, method->cost);
    g_autoptr(SlideSolver) solver = slide_solver_new(puzzle, options, NULL);
    if (!solver)
        return 0;
    g_autoptr(SlideResult) result = solve_board(solver, &board, NULL);
    assert_true(result->status == SLIDE_STATUS_SOLVED ||
                result->status == SLIDE_STATUS_MEMORY_LIMIT);
    return result->moves ? result->cost : -1;
}

TEST(in_every_search) {
    for (size_t i = 0; slide_registry_algorithm(NULL, i); i++)
        for (SlideCost cost = SLIDE_COST_UNIT; cost <= SLIDE_COST_MULTI; cost++)
            refuse_each(solve, &(Method){slide_registry_algorithm(NULL, i)->name, NULL, cost});
    refuse_each(solve, &(Method){"bae", NULL, SLIDE_COST_SQRT});
    for (size_t i = 0; slide_registry_heuristic(NULL, i); i++)
        refuse_each(solve,
                    &(Method){"ida", slide_registry_heuristic(NULL, i)->name, SLIDE_COST_UNIT});
}

static void add_moves(const SlideLayer *layer, void *sum) {
    *(double *)sum += (double)layer->depth * (double)layer->states;
}

typedef struct {
    uint32_t max_depth;
    bool checkpoints, streamed;
} Way;

static double enumerate(const void *data) {
    const Way *way = data;
    g_autoptr(SlidePuzzle) puzzle = slide_puzzle_new((SlideSize){3, 3}, SLIDE_GOAL_LAST, NULL);
    g_autoptr(SlideEnumeration) enumeration = slide_enumeration_new(puzzle);
    g_autoptr(SlideControl) control = slide_control_new();
    slide_enumeration_set_max_depth(enumeration, way->max_depth);
    slide_enumeration_set_work_dir(enumeration, way->checkpoints ? scratch_folder() : NULL);
    if (way->streamed)
        slide_control_set_memory_limit(control, slide_enumeration_bytes(enumeration) - 1);
    double sum = 0;
    const SlideStatus status = slide_enumerate(enumeration, control, add_moves, &sum, NULL);
    assert_true(status == SLIDE_STATUS_SOLVED || status == SLIDE_STATUS_MEMORY_LIMIT);
    return status == SLIDE_STATUS_SOLVED ? sum : -1;
}

TEST(in_every_enumeration) {
    const Way ways[] = {{UINT32_MAX, false, false},
                        {8, false, false},
                        {UINT32_MAX, true, false},
                        {UINT32_MAX, true, true}};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++)
        refuse_each(enumerate, &ways[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_every_search),
        cmocka_unit_test(in_every_enumeration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
