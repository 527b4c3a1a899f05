# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"

inputs="$SOURCE_DIR/tests/inputs"

tail -n +2 "$inputs/expected.csv" >expected
while IFS=, read -r file options status lengths message; do
    # shellcheck disable=SC2086 # a list of words
    expect "$status" slidekit solve --format length $options "$inputs/$file"
    printed "$lengths"
    [ -z "$message" ] || contains err "$message"
    # shellcheck disable=SC2086
    expect "$status" slidekit solve --format length $options <"$inputs/$file"
    printed "$lengths"
done <expected

expect 0 slidekit solve "$inputs/positions.tiles"
contains err '--layout burns-tiles'
expect 0 slidekit solve "$inputs/grid-unsolvable.txt" "$inputs/grid-unsolvable.txt"
same "$(grep -c -e '--goal snail' err)" 1
