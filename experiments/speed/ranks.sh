# shellcheck shell=sh disable=SC2154
# A 5x5 board on two threads and on two ranks, and another that is killed ten times.
need_file "$PUBLIC_DATA/korf_felner50.csv"
require_packages libopenmpi-dev openmpi-bin
build_preset release
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
grep -E '^(id|11),' "$PUBLIC_DATA/korf_felner50.csv" >"$work/board.csv"
solve="solve --goal first --format csv $work/board.csv"

time_command own catalogue 'slidekit pdb build --size 5x5 --catalogue'
for _ in $(rounds); do
    measure_own board-threads "slidekit $solve --threads 2"
    measure_own board-ranks "mpirun -n 2 slidekit-mpi $solve"
done
# Each start builds its automaton again, so the kills come on a board that needs only a short one.
grep -E '^(id|26),' "$PUBLIC_DATA/korf_felner50.csv" >"$work/easier.csv"
saving="slidekit solve --goal first --format csv $work/easier.csv --threads 2 --work-dir saved --checkpoint-every 0.2"
measure_own board-killed "for _ in \$(seq 10); do timeout -s KILL 1.4 $saving >/dev/null && exit 1; done; $saving"
agree "$(column length "$work/board-killed.out")" "$(column length "$work/easier.csv")"
report board-killed "Korf and Felner's board 26, killed ten times"
for way in threads ranks; do
    agree "$(column length "$work/board-$way.out")" "$(column length "$work/board.csv")"
    report "board-$way" "Korf and Felner's board 11: $way" board-threads
    report_search "board-$way"
    echo "  $(column generated "$work/board-$way.out") nodes"
done
