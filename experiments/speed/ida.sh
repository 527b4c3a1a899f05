# shellcheck shell=sh disable=SC2154
# IDA* with Manhattan distance, beside the scalar probe. It takes the first ten of Korf's boards,
# or of our own where his are absent.
boards=$PUBLIC_DATA/korf100.csv goal=first label="Korf's 1-10"
[ -f "$boards" ] || boards=data/instances/4x4.csv goal=last label='our 4x4 boards 1-10'
cc -O3 -march=native experiments/speed/scalar_ida.c -o "$work/scalar_ida"
column board "$boards" | head -n 10 >"$work/ten"
slidekit generate --size 5x5 >"$work/5x5"
ida="slidekit solve --goal $goal --algorithm ida --format csv $work/ten"
nodes_5x5=1000000000
ida_5x5="slidekit solve --algorithm ida --threads 1 --node-limit $nodes_5x5 $work/5x5"

for _ in $(rounds); do
    measure probe "$work/scalar_ida 4 4 $goal <$work/ten"
    measure one "$ida --threads 1"
    measure two "$ida --threads 2"
    measure portable "SLIDEKIT_SIMD=off $ida --threads 1"
    measure wide "$ida_5x5"
    measure wide_portable "SLIDEKIT_SIMD=off $ida_5x5"
done
nodes=$(cut -d , -f 3 "$work/probe.out" | sum)
for way in one two portable; do
    agree "$(column expanded "$work/$way.out")" "$(cut -d , -f 2 "$work/probe.out")"
    agree "$(column generated "$work/$way.out")" "$(cut -d , -f 3 "$work/probe.out")"
done
report probe "$label, scalar probe"
report one "$label, one thread" probe
report two "$label, two threads" probe
report portable "$label, one thread, portable" probe
report wide 'a billion nodes of 5x5, one thread'
report wide_portable 'a billion nodes of 5x5, one thread, portable'
echo "M nodes/s on one thread: probe $((nodes / $(microseconds probe)))," \
    "4x4 $((nodes / $(microseconds one))), 5x5 $((nodes_5x5 / $(microseconds wide)))," \
    "5x5 portable $((nodes_5x5 / $(microseconds wide_portable)))"
