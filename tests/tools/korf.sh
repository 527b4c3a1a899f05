# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"

# Korf's 100: lengths and node counts. The 30 with the fewest nodes, unless KORF_BOARDS says more.
need_public_data korf100.csv
head -n 1 "$PUBLIC_DATA/korf100.csv" >boards.csv
tail -n +2 "$PUBLIC_DATA/korf100.csv" | sort -t , -k 6 -n | head -n "${KORF_BOARDS:-30}" >>boards.csv

for way in 'on 1' 'on 2' 'off 2'; do
    expect 0 env SLIDEKIT_SIMD="${way% *}" \
        slidekit solve --goal first --algorithm ida --format csv --threads "${way#* }" boards.csv
    same "$(column instance)" "$(column id boards.csv)"
    same "$(column length)" "$(column length boards.csv)"
    same "$(column h0)" "$(column manhattan boards.csv)"
    same "$(column generated)" "$(column nodes_rerun boards.csv)"
done

expect 0 slidekit solve --goal first --format csv boards.csv
same "$(column length)" "$(column length boards.csv)"

expect 0 slidekit solve --format length "$PUBLIC_DATA/korf100.csv"
same "$(sort -u out)" -1
contains err '--goal first'
