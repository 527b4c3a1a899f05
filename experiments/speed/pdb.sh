# shellcheck shell=sh disable=SC2154
# The default solver on 4x4, and its tables beside the probe that builds the same ones.
need_file "$PUBLIC_DATA/korf100.csv"
need_file "$PUBLIC_DATA/hardest.csv"
build_probe bit_pdb
korf="slidekit solve --goal first --format csv $PUBLIC_DATA/korf100.csv"
grep -e '^rows' -e ',stm,.*,80,' "$PUBLIC_DATA/hardest.csv" >"$work/eighty.csv"

for _ in $(rounds); do
    empty_caches
    measure cold "$korf --threads 2"
    empty_caches
    measure probe "export OMP_NUM_THREADS=1; $work/bit_pdb 4 4 $(seq -s ' ' 7); $work/bit_pdb 4 4 $(seq -s ' ' 8 15)"
    measure build 'slidekit pdb build --size 4x4 --threads 1'
    measure_search ready "$korf --threads 1"
    measure_search eighty "slidekit solve --threads 1 --format csv $work/eighty.csv"
    [ -n "${PEER_4X4:-}" ] || continue
    measure_peer peer_ready "$PEER_4X4" first "$PUBLIC_DATA/korf100.csv"
    measure_peer peer_eighty "$PEER_4X4" last "$work/eighty.csv"
done
agree "$(column length "$work/cold.out")" "$(column length "$PUBLIC_DATA/korf100.csv")"
agree "$(column length "$work/ready.out")" "$(column length "$PUBLIC_DATA/korf100.csv")"
agree "$(column length "$work/eighty.out" | grep -cx 80)" 17
report probe '7-8 tables, probe, one thread'
report build '7-8 tables, built and stored, one thread' probe
report cold "Korf's 100, empty cache, two threads"
report ready "Korf's 100, tables ready, one thread"
report_search ready
[ -z "${PEER_4X4:-}" ] || report_peer peer_ready "the peer" ready
report eighty 'the 17 boards of 80 moves, tables ready, one thread'
report_search eighty
[ -z "${PEER_4X4:-}" ] || report_peer peer_eighty "the peer" eighty
