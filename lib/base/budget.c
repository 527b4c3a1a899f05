#include "base/budget.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define HUGE_PAGE ((size_t)2 << 20)
/* Blocks from this size up are mapped, so that freeing one shrinks the process at once. */
#define SMALLEST_MAPPED ((size_t)128 << 10)
/* While a block grows: a piece being read, and pages begun in the middle and at each end. */
#define GROWTH_OVERLAP (4 * HUGE_PAGE)

static bool charge(SlideBudget *budget, uint64_t bytes) {
    uint64_t used = atomic_load(&budget->used);
    do {
        if (used > budget->limit || bytes > budget->limit - used)
            return false;
    } while (!atomic_compare_exchange_weak(&budget->used, &used, used + bytes));
    return true;
}

static void record_peak(SlideBudget *budget) {
    const uint64_t used = atomic_load(&budget->used);
    uint64_t peak = atomic_load(&budget->peak);
    while (peak < used && !atomic_compare_exchange_weak(&budget->peak, &peak, used))
        continue;
}

static size_t round_up(size_t value, size_t unit) {
    return (value + unit - 1) / unit * unit;
}

static void *map(size_t bytes) {
    const size_t length = round_up(bytes, (size_t)sysconf(_SC_PAGESIZE));
    const size_t margin = length >= HUGE_PAGE ? HUGE_PAGE : 0;
    char *start =
        mmap(NULL, length + margin, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    if (!margin)
        return start;

    const size_t lead = round_up((uintptr_t)start, HUGE_PAGE) - (uintptr_t)start;
    if (lead)
        munmap(start, lead);
    munmap(start + lead + length, margin - lead);
    madvise(start + lead, length, MADV_HUGEPAGE); /* if refused, small pages serve */
    return start + lead;
}

/* Allocates `bytes` while charging the budget `charged`. */
static void *acquire(SlideBudget *budget, size_t bytes, size_t charged) {
    if (bytes > SIZE_MAX / 2 || !charge(budget, charged))
        return NULL;
    void *data = bytes >= SMALLEST_MAPPED ? map(bytes) : calloc(MAX(bytes, 1), 1);
    if (data)
        record_peak(budget);
    else
        atomic_fetch_sub(&budget->used, charged);
    return data;
}

bool slide_block_alloc(SlideBlock *block, SlideBudget *budget, size_t bytes) {
    void *data = acquire(budget, bytes, bytes);
    *block = data ? (SlideBlock){data, bytes, budget} : (SlideBlock){0};
    return data != NULL;
}

bool slide_block_map_file(SlideBlock *block, SlideBudget *budget, int file, size_t bytes) {
    if (!slide_block_alloc(block, budget, bytes))
        return false;
    /* The file takes the place of the untouched block, and so starts on a huge page too. */
    const bool mapped = bytes >= SMALLEST_MAPPED;
    if (mapped ? mmap(block->data, bytes, PROT_READ, MAP_SHARED | MAP_FIXED, file, 0) == MAP_FAILED
               : pread(file, block->data, bytes, 0) != (ssize_t)bytes)
        slide_block_free(block);
    else if (mapped)
        madvise(block->data, bytes, MADV_HUGEPAGE);
    return block->data != NULL;
}

void slide_block_free(SlideBlock *block) {
    if (!block->data)
        return;
    if (block->bytes >= SMALLEST_MAPPED)
        munmap(block->data, block->bytes);
    else
        free(block->data);
    atomic_fetch_sub(&block->budget->used, block->bytes);
    *block = (SlideBlock){0};
}

bool slide_block_reserve(SlideBlock *block, SlideBudget *budget, size_t bytes) {
    if (bytes <= block->bytes)
        return true;
    SlideBlock larger;
    if (!slide_block_alloc(&larger, budget, MAX(bytes, 2 * block->bytes)))
        return false;
    if (block->data)
        memcpy(larger.data, block->data, block->bytes);
    slide_block_free(block);
    *block = larger;
    return true;
}

bool slide_block_grow(SlideBlock *block, size_t bytes, size_t item_bytes, SlideMigrateFunc migrate,
                      void *context) {
    const size_t overlap = MIN(block->bytes, GROWTH_OVERLAP);
    void *grown = acquire(block->budget, bytes, bytes - block->bytes + overlap);
    if (!grown)
        return false;

    char *old = block->data;
    size_t offset = 0;
    for (size_t page = 0; offset < block->bytes; page += HUGE_PAGE) {
        const size_t end = MIN(round_up(page + HUGE_PAGE, item_bytes), block->bytes);
        migrate(old, offset, end, grown, context);
        offset = end;
        if (page + HUGE_PAGE <= block->bytes)
            madvise(old + page, HUGE_PAGE, MADV_DONTNEED);
    }

    SlideBlock replacement = {grown, bytes, block->budget};
    atomic_fetch_add(&block->budget->used, block->bytes - overlap); /* as freeing expects */
    slide_block_free(block);
    *block = replacement;
    return true;
}
