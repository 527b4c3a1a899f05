# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"

# A search that cannot fit ends with its row, within the limit.
board='15 14 13 12/11 10 9 8/7 6 5 4/3 1 2 0'

for algorithm in bfs bibfs; do
    expect 3 /usr/bin/time -q -f %M -o kilobytes \
        slidekit solve --algorithm $algorithm --memory-limit 60M --format csv "$board" "$board"
    same "$(column status)" 'memory-limit memory-limit'
    [ "$(cat kilobytes)" -le $((60 * 1024)) ] || fail "$(cat kilobytes) kB were resident"
done

expect 3 sh -c 'ulimit -v 100000 && exec "$@"' sh slidekit solve --algorithm bfs --format csv "$board"
same "$(column status)" memory-limit
