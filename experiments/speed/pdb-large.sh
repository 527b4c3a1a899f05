# shellcheck shell=sh disable=SC2154
# The default solver on 5x5 and on the deepest narrow boards. One round, of some minutes.
need_file "$PUBLIC_DATA/korf_felner50.csv"
need_file "$PUBLIC_DATA/hardest.csv"

for shape in 3,4 3,5 2,7; do
    grep -e '^rows' -e "^$shape," "$PUBLIC_DATA/hardest.csv" >"$work/deepest.csv"
    rm -rf "$SLIDEKIT_CACHE"
    measure "$shape" "slidekit solve --threads 2 --format length $work/deepest.csv"
    agree "$(cat "$work/$shape.out")" "$(column length "$work/deepest.csv")"
    report "$shape" "deepest ${shape%,*}x${shape#*,} board, empty cache, two threads"
done

# The sum of a column of seconds with nine places.
seconds_in() {
    ratio "$(column "$1" "$work/$2.out" | tr -d . | sed 's/^0*\(.\)/\1/' | sum)" 1000000000
}

# korf_felner NAME THREADS IDS
korf_felner() {
    grep -E "^(id|$3)," "$PUBLIC_DATA/korf_felner50.csv" >"$work/$1.csv"
    measure "$1" "slidekit solve --goal first --threads $2 --format csv $work/$1.csv"
    agree "$(column length "$work/$1.out")" "$(column length "$work/$1.csv")"
    report "$1" "Korf and Felner's $1 easiest, on $2 thread(s)"
    echo "  $(seconds_in seconds "$1") s of search, $(seconds_in setup_seconds "$1") s of setup;" \
        "$(column generated "$work/$1.out" | sum) nodes, against their $(column nodes "$work/$1.csv" | sum)"
}

measure tables 'slidekit pdb build --size 5x5 --threads 2'
report tables '5x5 tables, built and stored, two threads'
korf_felner three 1 '38|40|25'
korf_felner ten 2 '38|40|25|32|44|37|30|13|1|28'
echo "  all 50 took them $(column nodes "$PUBLIC_DATA/korf_felner50.csv" | sum) nodes"
