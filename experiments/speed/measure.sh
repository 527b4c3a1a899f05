# shellcheck shell=sh
# What the benchmark's sections share.
PROBES=${PROBES:-../shared/probes}
PUBLIC_DATA=$(realpath -m "${PUBLIC_DATA:-../shared/public}")
ROUNDS=${ROUNDS:-3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/own" "$work/rival"
export SLIDEKIT_CACHE="$work/own/cache" LC_ALL=C

need_file() {
    [ -f "$1" ] && return
    echo "$1 is missing; see experiments/speed/README.md" >&2
    exit 2
}

build_probe() {
    need_file "$PROBES/$1.c"
    cc -O3 -march=native -fopenmp -w "$PROBES/$1.c" -o "$work/$1"
}

empty_caches() {
    rm -rf "$work/own/cache" "$work/rival/cache"
}

# time_command FOLDER NAME COMMAND: runs it in $work/FOLDER, with that folder's cache.
time_command() {
    started=$(date +%s%N)
    (cd "$work/$1" && SLIDEKIT_CACHE="$PWD/cache" exec /usr/bin/time -q -f '%M %U %S' -a \
        -o "$work/$2.usage" sh -c "$3") >"$work/$2.out" 2>"$work/$2.err" ||
        [ $? = 3 ] || { cat "$work/$2.err" >&2 && exit 1; }
    echo $((($(date +%s%N) - started) / 1000)) >>"$work/$2.microseconds"
}

# measure NAME COMMAND: runs it once, keeping its output in $work/NAME.out. Programs that are
# compared run in turn, round after round, so that a slow spell of the machine hits all alike.
measure() {
    case ${RIVAL:+$2} in
    *'slidekit '* | *'slidekit-mpi '*) measure_pair "$@" ;;
    *) time_command own "$@" ;;
    esac
}

# Runs both builds. A name's order alternates from round to round, and a new name takes the
# opposite of the last order used.
measure_pair() {
    [ ! -f "$work/$1.order" ] || read -r order <"$work/$1.order"
    if [ "${order:-}" = 'own rival' ]; then order='rival own'; else order='own rival'; fi
    echo "$order" >"$work/$1.order"
    for build in $order; do
        case $build in
        own) time_command own "$1" "$2" ;;
        rival) (PATH="$RIVAL:$PATH" && time_command rival "$1.rival" "$2") ;;
        esac
    done
}

rounds() {
    seq "$ROUNDS"
}

median() {
    sort -n | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'
}

microseconds() {
    median <"$work/$1.microseconds"
}

kilobytes() {
    cut -d ' ' -f 1 "$work/$1.usage" | sort -n | tail -n 1
}

# ratio A B: A / B to two places.
ratio() {
    hundredths=$((($1 * 100 + $2 / 2) / $2))
    printf '%d.%02d' $((hundredths / 100)) $((hundredths % 100))
}

# The median, over the rounds, of our time over the rival's. User and system times come in
# steps of 0.01 s.
report_pair() {
    wall=$(paste "$work/$1.microseconds" "$work/$1.rival.microseconds" |
        awk '{ printf "%.3f\n", $1 / $2 }' | median)
    cpu=$(paste "$work/$1.usage" "$work/$1.rival.usage" |
        awk '{ if ($5 + $6 > 0) printf "%.3f\n", ($2 + $3) / ($5 + $6) }' | median)
    printf '  | of the rival: wall %s, user+sys %s' "$wall" "${cpu:-unknown}"
}

# report NAME LABEL [OTHER NAME]
report() {
    printf '%-52s %8s s %8s MB' "$2" "$(ratio "$(microseconds "$1")" 1000000)" \
        "$(ratio "$(kilobytes "$1")" 1024)"
    [ $# -lt 3 ] || printf ' %6s x' "$(ratio "$(microseconds "$3")" "$(microseconds "$1")")"
    if [ -f "$work/$1.rival.usage" ]; then
        [ $# -ge 3 ] || printf '%9s' ''
        report_pair "$1"
    fi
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
    [ -z "${RIVAL:-}" ] || total_microseconds seconds "$1.rival" >>"$work/$1-search.rival.microseconds"
}

# report_search NAME: the search alone, beside the rival's.
report_search() {
    printf '  %s s of search' "$(ratio "$(microseconds "$1-search")" 1000000)"
    [ ! -f "$work/$1-search.rival.microseconds" ] ||
        printf '; the rival %s s, or %s x, in %s MB' "$(ratio "$(microseconds "$1-search.rival")" 1000000)" \
            "$(ratio "$(microseconds "$1-search.rival")" "$(microseconds "$1-search")")" \
            "$(ratio "$(kilobytes "$1.rival")" 1024)"
    echo
}

# measure_own NAME COMMAND: as measure_search, for what a rival may not be able to do.
measure_own() {
    time_command own "$@"
    total_microseconds seconds "$1" >>"$work/$1-search.microseconds"
}

# report_peer PEER LABEL NAME: the two searches side by side.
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
