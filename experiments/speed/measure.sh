# shellcheck shell=sh
# What the benchmark's sections share.
PROBES=${PROBES:-../shared/probes}
PUBLIC_DATA=${PUBLIC_DATA:-../shared/public}
ROUNDS=${ROUNDS:-3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export SLIDEKIT_CACHE="$work/cache" LC_ALL=C

need_file() {
    [ -f "$1" ] && return
    echo "$1 is missing; see experiments/speed/README.md" >&2
    exit 2
}

build_probe() {
    need_file "$PROBES/$1.c"
    cc -O3 -march=native -fopenmp -w "$PROBES/$1.c" -o "$work/$1"
}

# measure NAME COMMAND: runs it once, keeping its output in $work/NAME.out. Rivals are measured in
# turn, round after round, so that a slow spell of the machine hits all alike.
measure() {
    started=$(date +%s%N)
    /usr/bin/time -q -f %M -a -o "$work/$1.kilobytes" sh -c "$2" >"$work/$1.out" 2>"$work/$1.err" ||
        [ $? = 3 ] || { cat "$work/$1.err" >&2 && exit 1; }
    echo $((($(date +%s%N) - started) / 1000)) >>"$work/$1.microseconds"
}

rounds() {
    seq "$ROUNDS"
}

# The median of the rounds.
microseconds() {
    sort -n "$work/$1.microseconds" | sed -n "$((($(wc -l <"$work/$1.microseconds") + 1) / 2))p"
}

kilobytes() {
    sort -n "$work/$1.kilobytes" | tail -n 1
}

# ratio A B: A / B to two places.
ratio() {
    hundredths=$((($1 * 100 + $2 / 2) / $2))
    printf '%d.%02d' $((hundredths / 100)) $((hundredths % 100))
}

# report NAME LABEL [RIVAL]
report() {
    printf '%-52s %8s s %8s MB' "$2" "$(ratio "$(microseconds "$1")" 1000000)" \
        "$(ratio "$(kilobytes "$1")" 1024)"
    [ $# -lt 3 ] || printf ' %6s x' "$(ratio "$(microseconds "$3")" "$(microseconds "$1")")"
    echo
}

# column NAME FILE: a column of CSV without quotes, a value a line.
column() {
    tail -n +2 "$2" | cut -d , -f "$(head -n 1 "$2" | tr , '\n' | grep -nx "$1" | cut -d : -f 1)"
}

sum() {
    echo $(($(paste -s -d +)))
}

# A fast wrong answer is no result.
agree() {
    [ -n "$1" ] && [ "$1" = "$2" ] && return
    echo "The results differ: $1, and $2" >&2
    exit 1
}

# measure_peer NAME COMMAND GOAL CSV: only the peer's search counts, not loading its tables.
measure_peer() {
    column board "$4" | "$2" "$3" >"$work/$1.out"
    agree "$(cut -d ' ' -f 1 "$work/$1.out")" "$(column length "$4")"
    cut -d ' ' -f 2 "$work/$1.out" | sum >>"$work/$1.microseconds"
}

# total_microseconds COLUMN NAME: of a column of seconds, with nine places, in its output.
total_microseconds() {
    echo $(($(column "$1" "$work/$2.out" | tr -d . | sed 's/^0*\(.\)/\1/' | sum) / 1000))
}

# measure_search NAME COMMAND: also keeps, as NAME-search, the sum of its column of seconds.
measure_search() {
    measure "$1" "$2"
    total_microseconds seconds "$1" >>"$work/$1-search.microseconds"
}

# report_peer NAME LABEL RIVAL: their searches side by side.
report_peer() {
    echo "  $2: $(ratio "$(microseconds "$1")" 1000000) s of search, against our" \
        "$(ratio "$(microseconds "$3-search")" 1000000);" \
        "$(ratio "$(microseconds "$1")" "$(microseconds "$3-search")") x"
}

# agree_with_published NAME ROWS,COLS LAYERS
agree_with_published() {
    agree "$(column states "$work/$1.out")" \
        "$(grep "^$2,corner," "$PUBLIC_DATA/depth_counts.csv" | head -n "$3" | cut -d , -f 5)"
}
