# shellcheck shell=sh disable=SC2154
# One 5x5 board on two threads, on two ranks, and killed ten times.
need_file "$PUBLIC_DATA/korf_felner50.csv"
require_packages libopenmpi-dev openmpi-bin
build_preset release
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
grep -E '^(id|26),' "$PUBLIC_DATA/korf_felner50.csv" >"$work/board.csv"
solve="solve --goal first --format csv $work/board.csv"

time_command own catalogue 'slidekit pdb build --size 5x5 --catalogue'
for _ in $(rounds); do
    measure_own board-threads "slidekit $solve --threads 2"
    measure_own board-ranks "mpirun -n 2 slidekit-mpi $solve"
done
saving="slidekit $solve --threads 2 --work-dir saved --checkpoint-every 0.2"
measure_own board-killed "for _ in \$(seq 10); do timeout -s KILL 1.4 $saving >/dev/null && exit 1; done; $saving"
for way in threads ranks killed; do
    agree "$(column length "$work/board-$way.out")" "$(column length "$work/board.csv")"
    agree "$(column generated "$work/board-$way.out")" "$(column generated "$work/board-threads.out")"
    report "board-$way" "Korf and Felner's board 26: $way" board-threads
    report_search "board-$way"
done
