# shellcheck shell=sh disable=SC2154
# Breadth-first search, and a batch of small boards.
slidekit generate --size 3x3 --count all >"$work/solvable"
{ cat "$work/solvable" && tr 12 21 <"$work/solvable"; } | tr / ' ' >"$work/arrangements"
slidekit generate --size 4x4 --depth 44 >"$work/4x4"

for _ in $(rounds); do
    measure hardest "for _ in \$(seq 1000); do slidekit solve --algorithm bfs '8 6 7/2 5 4/3 0 1'; done"
    measure_search both_ends "slidekit solve --algorithm bibfs --threads 2 --format csv $work/4x4"
    measure batch "cat $work/arrangements | slidekit solve --format length"
done
measure_search 3x4 "slidekit solve --algorithm bfs --threads 2 --format csv '4 3 2 1/8 7 6 9/0 11 10 5'"
agree "$(grep -c 'solved in 31' "$work/hardest.out")" 1000
agree "$(grep -c -e -1 "$work/batch.out")" 181440
agree "$(column length "$work/3x4.out")" 53

report hardest 'bfs, hardest 3x3 board, 1000 processes'
report 3x4 'bfs, hardest 3x4 board, two threads'
report_search 3x4
report both_ends 'bibfs, a 4x4 board of 44 moves, two threads'
report_search both_ends
stored=$(column stored "$work/both_ends.out")
echo "  $stored states stored, at $(ratio $(($(kilobytes both_ends) * 1024)) "$stored") bytes each"
report batch 'auto, all 362,880 arrangements of 3x3, piped'
