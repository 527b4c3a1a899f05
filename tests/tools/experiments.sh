# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"

for name in anytime baseline bidirectional bounded heuristics reinefeld shape weight; do
    expect 0 slidekit run "$SOURCE_DIR/experiments/$name/experiment.ini" --dry-run
done
expect 0 slidekit run "$SOURCE_DIR/experiments/korf1985/experiment.ini" --size 4x4 --dry-run

# Our sets are the boards of their seeds, and the 4x4 lengths hold.
for size in 4x4 5x5; do
    set=$SOURCE_DIR/data/instances/$size.csv
    slidekit generate --size $size --seed 2026 --count $(($(wc -l <"$set") - 1)) | tr / ' ' >made.txt
    same "$(column board "$set")" "$(paste -s -d ' ' made.txt)"
done
expect 0 slidekit run --instances "$SOURCE_DIR/data/instances/4x4.csv" --partition 5-5-5 --prune fsm --out checked

# Korf, Reid and Edelkamp's formula, as a separate program computed it.
echo bound,expanded >none.csv
expect 0 "$BUILD_DIR/experiments/predict" none.csv 1
same "$(column predicted | cut -d ' ' -f 1,6,11)" '393.13 5936.25 96207.22'
