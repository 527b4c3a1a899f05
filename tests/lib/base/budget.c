#include "base/budget.h"
#include "support/support.h"

#define MB ((size_t)1 << 20)

TEST(refuses_what_would_pass_the_limit) {
    SlideBudget budget = {.limit = 3 * MB};
    SlideBlock first;
    SlideBlock second;
    assert_true(slide_block_alloc(&first, &budget, 2 * MB));
    assert_false(slide_block_alloc(&second, &budget, MB + 1));
    assert_null(second.data);
    slide_block_free(&first);
    assert_true(slide_block_alloc(&second, &budget, MB + 1));
    slide_block_free(&second);
    assert_int_equal(budget.used, 0);
    assert_int_equal(budget.peak, 2 * MB);
}

TEST(survives_a_refusal_by_the_system) {
    SlideBudget budget = {.limit = UINT64_MAX};
    SlideBlock block;
    assert_false(slide_block_alloc(&block, &budget, (size_t)1 << 60));
    assert_int_equal(budget.used, 0);
    assert_int_equal(budget.peak, 0);
}

static void copy_items(const void *old, size_t offset, size_t end, void *grown, void *item_bytes) {
    assert_int_equal(end % *(size_t *)item_bytes, 0);
    memcpy((char *)grown + offset, (const char *)old + offset, end - offset);
}

TEST(grows_without_holding_both_blocks) {
    size_t item_bytes = 24; /* items straddle the pieces that are given back */
    const size_t bytes = item_bytes * MB;
    SlideBudget budget = {.limit = 48 * MB};
    SlideBlock block;
    assert_true(slide_block_alloc(&block, &budget, bytes));
    memset(block.data, 7, bytes);
    assert_false(slide_block_grow(&block, 48 * MB, item_bytes, copy_items, &item_bytes));
    assert_true(slide_block_grow(&block, 36 * MB, item_bytes, copy_items, &item_bytes));
    assert_ptr_equal(memchr(block.data, 0, block.bytes), (char *)block.data + bytes);
    assert_int_equal(budget.used, 36 * MB);
    slide_block_free(&block);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refuses_what_would_pass_the_limit),
        cmocka_unit_test(survives_a_refusal_by_the_system),
        cmocka_unit_test(grows_without_holding_both_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
