# shellcheck shell=sh disable=SC2154
# IDA* with Manhattan distance on Korf's first ten boards, beside the scalar yardstick.
need_file "$PUBLIC_DATA/korf100.csv"
build_probe textbook_ida
column board "$PUBLIC_DATA/korf100.csv" | head -n 10 >"$work/ten"
slidekit generate --size 5x5 >"$work/5x5"
ida="slidekit solve --goal first --algorithm ida --format csv $work/ten"
nodes_5x5=1000000000
ida_5x5="slidekit solve --algorithm ida --threads 1 --node-limit $nodes_5x5 $work/5x5"

for _ in $(rounds); do
    measure yardstick "$work/textbook_ida 4 4 <$work/ten"
    measure one "$ida --threads 1"
    measure two "$ida --threads 2"
    measure portable "SLIDEKIT_SIMD=off $ida --threads 1"
    measure wide "$ida_5x5"
    measure wide_portable "SLIDEKIT_SIMD=off $ida_5x5"
done
nodes=$(cut -d , -f 2 "$work/yardstick.out" | sum)
for way in one two portable; do
    agree "$(column generated "$work/$way.out" | sum)" "$nodes"
done
report yardstick "Korf's 1-10, yardstick"
report one "Korf's 1-10, one thread" yardstick
report two "Korf's 1-10, two threads" yardstick
report portable "Korf's 1-10, one thread, portable" yardstick
echo "M nodes/s on one thread: yardstick $((nodes / $(microseconds yardstick)))," \
    "4x4 $((nodes / $(microseconds one))), 5x5 $((nodes_5x5 / $(microseconds wide)))," \
    "5x5 portable $((nodes_5x5 / $(microseconds wide_portable)))"
