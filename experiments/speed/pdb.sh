# shellcheck shell=sh disable=SC2154
# The default solver on 4x4, and its tables beside the probe that builds the same ones.
need_file "$PUBLIC_DATA/korf100.csv"
need_file "$PUBLIC_DATA/hardest.csv"
build_probe bit_pdb
korf="slidekit solve --goal first --format csv $PUBLIC_DATA/korf100.csv"
grep -e '^rows' -e ',stm,.*,80,' "$PUBLIC_DATA/hardest.csv" >"$work/eighty.csv"

for _ in $(rounds); do
    rm -rf "$SLIDEKIT_CACHE"
    measure cold "$korf --threads 2"
    rm -rf "$SLIDEKIT_CACHE"
    measure probe "export OMP_NUM_THREADS=1; $work/bit_pdb 4 4 $(seq -s ' ' 7); $work/bit_pdb 4 4 $(seq -s ' ' 8 15)"
    measure build 'slidekit pdb build --size 4x4 --threads 1'
    measure ready "$korf --threads 1"
    measure eighty "slidekit solve --threads 1 --format length $work/eighty.csv"
done
agree "$(column length "$work/cold.out")" "$(column length "$PUBLIC_DATA/korf100.csv")"
agree "$(column length "$work/ready.out")" "$(column length "$PUBLIC_DATA/korf100.csv")"
agree "$(grep -cx 80 "$work/eighty.out")" 17
report probe '7-8 tables, probe, one thread'
report build '7-8 tables, built and stored, one thread' probe
report cold "Korf's 100, empty cache, two threads"
report ready "Korf's 100, tables ready, one thread"
report eighty 'the 17 boards of 80 moves, tables ready, one thread'
