# shellcheck shell=sh disable=SC2154
# The best-first baselines beside our A*, and beside a peer, on one thread.
need_file "$PUBLIC_DATA/korf100.csv"
grep -E '^(id|2|4|5|6|8|9),' "$PUBLIC_DATA/korf100.csv" >"$work/six.csv"
solve='slidekit solve --goal first --threads 1 --format csv --node-limit 30000000'

# per_node NAME: its time for an expansion, and its memory for a stored node.
per_node() {
    expanded=$(column expanded "$work/$1.out" | sum)
    nanoseconds=$(($(microseconds "$1-search") * 1000 / expanded))
    [ "$1" != astar ] || of_astar=$nanoseconds
    column stored "$work/$1.out" >"$work/stored"
    bytes=$(column peak_bytes "$work/$1.out" | paste - "$work/stored" |
        awk '$2 > 100000 && $1 / $2 > most { most = $1 / $2 } END { printf "%.0f", most }')
    printf '%-24s %4d ns an expansion, %s x that of A*; at most %s bytes a node' "$1" $nanoseconds \
        "$(ratio $nanoseconds "$of_astar")" "$bytes"
    if [ -f "$work/$1-peer.out" ]; then
        of_peer=$(awk '{ nodes += $1; time += $2 } END { printf "%.0f", 1000 * time / nodes }' "$work/$1-peer.out")
        printf '; the peer %d ns, or %s x' "$of_peer" "$(ratio "$of_peer" $nanoseconds)"
    fi
    echo
}

for way in astar ucs mm nbs dvcbs focal:1.2 ees:1.2 dps:1.2 ios:1.1 xdp:1.1 xup:1.1 ara:3; do
    algorithm=${way%:*}
    weight=
    [ "$way" = "$algorithm" ] || weight=${way#*:}
    for _ in $(rounds); do
        measure_own "$way" "$solve --algorithm $algorithm ${weight:+--weight $weight} $work/six.csv"
    done
    case ${PEER_BEST_FIRST:+$algorithm} in
    mm | nbs | ios) column board "$work/six.csv" | "$PEER_BEST_FIRST" "$algorithm" "${weight:-1}" >"$work/$way-peer.out" ;;
    esac
    per_node "$way"
done
