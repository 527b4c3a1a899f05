/* Any bytes in the place of either file of a checkpoint. The count is right, or an error. */
#include "scratch.h"
#include "target.h"

#include <slidekit/slidekit.h>

static const char *const names[] = {"checkpoint", "wave-12.0"};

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
        const uint64_t states = resume_fuzz_enumeration(size % 2);
        g_assert_true(states == 0 || states == 1024);
    }
    return 0;
}
