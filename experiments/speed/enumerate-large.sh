# shellcheck shell=sh disable=SC2154
# 2x7, and the first layers of 4x4 and 5x5. One round, of some minutes and 6 GB.
need_file "$PUBLIC_DATA/depth_counts.csv"
build_probe bit_enumerate

measure probe2x7 "OMP_NUM_THREADS=2 $work/bit_enumerate 2 7"
measure 2x7 'slidekit enumerate --size 2x7 --threads 2'
measure 7x2 'slidekit enumerate --size 7x2 --threads 1'
measure first4x4 'slidekit enumerate --size 4x4 --max-depth 28 --threads 2'
measure first5x5 'slidekit enumerate --size 5x5 --max-depth 23 --threads 2'
agree_with_published 2x7 2,7 999
agree_with_published 7x2 2,7 999
agree_with_published first4x4 4,4 29
agree_with_published first5x5 5,5 24
report probe2x7 '2x7, probe, two threads'
report 2x7 '2x7, two threads' probe2x7
report 7x2 '7x2, one thread'
report first4x4 '4x4 to depth 28, two threads'
report first5x5 '5x5 to depth 23, two threads'
