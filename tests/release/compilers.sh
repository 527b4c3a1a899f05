# shellcheck shell=sh disable=SC2154
# Optimised builds have no warnings, and give the known answers.
require_packages clang libcmocka-dev
for compiler in gcc clang; do
    build "$work/$compiler" -S "$work/source" -DCMAKE_C_COMPILER=$compiler \
        -DSLIDEKIT_TESTS=ON -DSLIDEKIT_WERROR=ON
    ctest --test-dir "$work/$compiler" --parallel "$(nproc)" --output-on-failure \
        --tests-regex 'batches|textbook|verify'
done
