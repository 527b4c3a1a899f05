# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"
cp "$BUILD_DIR/tests/faulty.so" .

# By a board's first tile, the solver works, crashes, hangs or takes all the memory it can get.
good='1 2 3/4 0 5'
printf '%s\n' "$good" "$good" "$good" "$good" '4 1 2/5 0 3' "$good" '5 4 2/1 0 3' "$good" '0 2 3/1 4 5' \
    "$good" >boards.txt
run='slidekit run --plugin faulty.so --instances boards.txt --algorithm unruly --time-limit 2 --memory-limit 20M'
for jobs in 1 2; do
    # shellcheck disable=SC2086 # a list of words
    expect 4 $run --jobs $jobs --out $jobs
    same "$(column status $jobs/results.csv)" \
        'solved solved solved solved failed solved time-limit solved memory-limit solved'
    contains err "solver 'unruly' on board 5: Killed"
done
# shellcheck disable=SC2086
expect 4 $run --retry --out 1
contains err '9 of 10 rows are already done'

# A worker that exits leaves the parent's files alone.
slidekit generate --size 3x3 --count 1500 | grep '^[167]' >many.txt
expect 4 slidekit run --plugin faulty.so --instances many.txt --algorithm unruly --out many
contains err "$(grep -c '^[17]' many.txt) solved, $(grep -c '^6' many.txt) failed"

# Only the plugin that a solver comes from must stay the same.
# shellcheck disable=SC2086
expect 4 $run --plugin "$BUILD_DIR/tests/heuristic.so" --out 1
echo >>faulty.so
# shellcheck disable=SC2086
refused 'other plugin files' $run --out 1
