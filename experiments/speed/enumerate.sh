# shellcheck shell=sh disable=SC2154
# Whole spaces of 12 cells, beside the bit-sliced probe. Each measurement is ten processes.
build_probe bit_enumerate
for size in 3x4 2x6; do
    ten="for _ in \$(seq 10); do"
    for _ in $(rounds); do
        measure probe$size "$ten OMP_NUM_THREADS=1 $work/bit_enumerate ${size%x*} ${size#*x}; done"
        measure one$size "$ten slidekit enumerate --size $size --threads 1; done"
        measure two$size "$ten slidekit enumerate --size $size --threads 2; done"
    done
    agree "$(grep '^[0-9]' "$work/two$size.out" | cut -d , -f 1,2)" "$(grep , "$work/probe$size.out")"
    report probe$size "$size ten times, probe, one thread"
    report one$size "$size ten times, one thread" probe$size
    report two$size "$size ten times, two threads (against one)" one$size
done
