/* Any bytes in the place of either file of a checkpoint. The count is right, or an error. */
#include "scratch.h"
#include "target.h"

#include <slidekit/slidekit.h>

static const char *const names[] = {"checkpoint", "wave-12.0"};

static void keep_states(const SlideLayer *layer, void *states) {
    *(uint64_t *)states = layer->states;
}

static void resume(bool streamed) {
    g_autoptr(SlidePuzzle) puzzle = slide_puzzle_new((SlideSize){3, 3}, SLIDE_GOAL_LAST, NULL);
    g_autoptr(SlideEnumeration) enumeration = slide_enumeration_new(puzzle);
    slide_enumeration_set_work_dir(enumeration, fuzz_folder());
    slide_enumeration_set_max_depth(enumeration, 13);
    g_autoptr(SlideControl) control = slide_control_new();
    slide_control_set_threads(control, 1);
    slide_control_set_memory_limit(control, slide_enumeration_bytes(enumeration) - streamed);
    g_autoptr(GError) error = NULL;
    uint64_t states = 0;
    const SlideStatus status = slide_enumerate(enumeration, control, keep_states, &states, &error);
    g_assert_true(status == SLIDE_STATUS_SOLVED ? states == 1024 : error != NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (size_t replaced = 0; replaced < G_N_ELEMENTS(names); replaced++) {
        g_autofree char *path =
            g_build_filename(FIXTURES, "checkpoint-1", names[1 - replaced], NULL);
        g_autofree char *kept = NULL;
        gsize bytes = 0;
        g_assert_true(g_file_get_contents(path, &kept, &bytes, NULL));
        empty_fuzz_folder();
        fuzz_file(names[1 - replaced], kept, bytes);
        fuzz_file(names[replaced], data, size);
        resume(size % 2);
    }
    return 0;
}
