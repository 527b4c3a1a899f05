# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"
board='8 6 7/2 5 4/3 0 1'

# A full disk under each writer.
is_full() {
    expect 4 sh -c "$1"
    contains err "${2:-No space left}"
}
is_full "slidekit solve '$board' >/dev/full"
is_full "slidekit solve --all '$board' >/dev/full"
is_full "slidekit solve --algorithm ida --iterations /dev/full '$board'"
is_full "slidekit check '$board' >/dev/full"
is_full 'slidekit generate --size 3x3 --count 1000000000 >/dev/full'
is_full 'slidekit enumerate --size 2x4 >/dev/full'
is_full 'slidekit enumerate --size 2x4 --deepest /dev/full'
slidekit run --size 3x3 --count 20 --algorithm ida --out results 2>err
cp results/results.csv before.csv
small='ulimit -f 2 && exec slidekit'
is_full "$small run --size 3x3 --count 20 --algorithm ida --out results" 'too large'
cmp before.csv results/results.csv
is_full "$small pdb build --size 3x4" 'could not be stored'
is_full "$small plot effort results --out effort.svg" 'too large'
is_full "$small report results" 'too large'
same "$(echo effort.* results/*.part results/report/report.*)" 'effort.* results/*.part results/report/report.*'

# A reader that leaves early ends the writer, even where SIGPIPE is ignored.
for ignoring in : "trap '' PIPE"; do
    expect 0 sh -c "$ignoring; slidekit generate --size 3x3 --count 1000000000000 | slidekit solve --format length | head -n 1"
    same "$(wc -l <out)" 1
done

# A signal in the middle of each kind of search keeps the answers before it.
{ slidekit generate --size 6x6 --walk 2 && slidekit generate --size 6x6; } >boards.txt
for way in auto bfs bibfs astar bae 'ida --cost sqrt' 'ida --heuristic linear-conflict' 'bibfs --cost multi'; do
    # shellcheck disable=SC2086 # a list of words
    expect 130 interrupt_when err '2: depth' slidekit solve boards.txt --format csv --progress \
        --memory-limit 4G --algorithm $way
    same "$(column status)" 'solved interrupted'
done

# A row with tens of millions of moves is read back.
expect 0 slidekit run --size 200x200 --algorithm constructive --out wide
[ "$(wc -c <wide/results.csv)" -gt $((16 << 20)) ] || fail 'the row is not long'
expect 0 slidekit report wide
expect 0 slidekit check wide/results.csv
column moves wide/results.csv >moves.txt
expect 0 slidekit check wide/results.csv --moves-file moves.txt
contains out 'solved: the goal is reached'
