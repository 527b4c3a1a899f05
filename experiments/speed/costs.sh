# shellcheck shell=sh disable=SC2154
# The default solver under other cost models. The time limit is for a rival without their tables.
need_file "$PUBLIC_DATA/korf100.csv"
head -n 11 "$PUBLIC_DATA/korf100.csv" >"$work/ten.csv"

for cost in heavy inverse; do
    solve="slidekit solve --goal first --cost $cost --threads 1 --format csv"
    time_command own "$cost-tables" "slidekit pdb build --size 4x4 --goal first --cost $cost --threads 1"
    measure_own "$cost" "$solve $PUBLIC_DATA/korf100.csv"
    measure_search "$cost-ten" "$solve --time-limit 10 $work/ten.csv"
    agree "$(column optimal "$work/$cost.out" | grep -cx true)" 100
    agree "$(column cost "$work/$cost-ten.out")" "$(column cost "$work/$cost.out" | head -n 10)"
    report "$cost-tables" "4x4 tables at $cost cost, one thread"
    report "$cost" "Korf's 100 at $cost cost, one thread"
    report "$cost-ten" 'the first ten'
    report_search "$cost-ten"
    [ -z "${RIVAL:-}" ] || echo "  the rival solved $(grep -c ,solved, "$work/$cost-ten.rival.out") of them"
done

slidekit generate --size 4x4 --count 10 --seed 1 >"$work/uniform"
time_command own multi-tables 'slidekit pdb build --size 4x4 --cost multi --threads 2'
measure_own multi "slidekit solve --cost multi --threads 2 --format csv $work/uniform"
agree "$(column optimal "$work/multi.out" | grep -cx true)" 10
report multi-tables '4x4 tables at multi-tile cost, two threads'
report multi 'ten uniform 4x4 boards at that cost, two threads'
