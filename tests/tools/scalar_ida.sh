# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"
probe=$BUILD_DIR/experiments/scalar_ida

# The speed benchmark's probe does the same work as `ida`, node for node.
for size in 2x2 2x4 4x2 3x3 4x4 5x5; do
    for goal in first last; do
        for walk in 0 1 40; do
            slidekit generate --size $size --goal $goal --walk $walk --count 5
        done >boards
        tr / ' ' <boards | "$probe" "${size%x*}" "${size#*x}" $goal >rows
        { echo length,expanded,generated && cat rows; } >probe.csv
        same "$(wc -l <rows)" 15
        expect 0 slidekit solve --algorithm ida --goal $goal --format csv boards
        for name in length expanded generated; do
            same "$(column $name probe.csv)" "$(column $name)"
        done
    done
done

refused Usage "$probe" 6 6 last
echo '1 2 2 0' | refused 'is repeated' "$probe" 2 2 last
echo '1 2 3' | refused 'cut short' "$probe" 2 2 last
