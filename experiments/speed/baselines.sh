# shellcheck shell=sh disable=SC2154
# A*, BAE* and the suboptimal searches, on one thread.
need_file "$PUBLIC_DATA/korf100.csv"
grep -E '^(id|2|4|5|6|8|9),' "$PUBLIC_DATA/korf100.csv" >"$work/six.csv"
slidekit generate --size 7x7 --count 100 >"$work/7x7"
slidekit generate --size 100x100 >"$work/100x100"
solve='slidekit solve --threads 1 --format csv'

# Counts only the time that the program itself reports as search.
run_burns() {
    column board "$work/six.csv" | while read -r board; do
        printf '4 4\nstarting positions for each tile:\n%s\ngoal positions:\n%s\n' "$board" "$(seq 0 15)" |
            "$BURNS_TILES" astar
    done >"$work/burns.out"
    # shellcheck disable=SC2046 # a list of numbers
    printf '%.6f\n' $(grep 'search wall time' "$work/burns.out" | cut -d '"' -f 4 | tr -d s) |
        tr -d . | sed 's/^0*//' | sum >>"$work/burns.microseconds"
}

for _ in $(rounds); do
    [ -z "${BURNS_TILES:-}" ] || run_burns
    measure astar "$solve --goal first --algorithm astar $work/six.csv"
    measure weighted "$solve --goal first --algorithm astar --weight 2 $PUBLIC_DATA/korf100.csv"
    measure constructive "$solve --algorithm constructive $work/100x100"
done
measure beam "$solve --algorithm beam $work/7x7"
measure bae "$solve --goal first --algorithm bae --memory-limit 16G $PUBLIC_DATA/korf100.csv"
agree "$(column length "$work/astar.out")" "$(column length "$work/six.csv")"
agree "$(column length "$work/bae.out")" "$(column length "$PUBLIC_DATA/korf100.csv")"
agree "$(cat "$work/weighted.out" "$work/beam.out" "$work/constructive.out" | grep -c ,solved,)" 201

expanded=$(column expanded "$work/astar.out" | sum)
report astar "astar, Korf's 2, 4, 5, 6, 8 and 9"
echo "  $(ratio "$expanded" "$(microseconds astar)") M expansions/s, at" \
    "$(ratio $(($(kilobytes astar) * 1024)) "$(column stored "$work/astar.out" | sort -n | tail -n 1)") bytes a stored node"
if [ -n "${BURNS_TILES:-}" ]; then
    agree "$(grep 'nodes expanded' "$work/burns.out" | cut -d '"' -f 4 | sum)" "$expanded"
    echo "  Burns et al.: $(ratio "$expanded" "$(microseconds burns)") M expansions/s of search;" \
        "$(ratio "$(microseconds burns)" "$(microseconds astar)") x"
fi
report bae "bae, Korf's 100"
report weighted "astar at weight 2, Korf's 100"
report beam 'beam, 100 random 7x7 boards'
echo "  median length $(column length "$work/beam.out" | sort -n | sed -n 50p)"
report constructive 'constructive, a random 100x100 board'
