# shellcheck shell=sh disable=SC2154
# Reading boards. These are unsolvable for the default goal, so no time goes into search.
slidekit generate --size 4x4 --goal first --count 1000000 | tr / ' ' >"$work/million"
slidekit generate --size 1000x1000 >"$work/largest-line"
tr / '\n' <"$work/largest-line" >"$work/largest-grid"
yes 1 | tr '\n' ' ' | head -c 100000000 >"$work/long-line"

for _ in $(rounds); do
    measure million "slidekit solve --format length $work/million"
    measure line "slidekit check $work/largest-line"
    measure grid "slidekit check $work/largest-grid"
    measure long "slidekit solve $work/long-line; [ \$? = 2 ]"
done
agree "$(grep -c -e -1 "$work/million.out")" 1000000
report million 'a million 4x4 boards, read, judged and answered'
report grid 'a 1000x1000 grid, judged'
report line 'the same on one line'
report long 'a 100 MB line, refused'
