# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"

# Computed by a separate program: 500,880 over all unsolved boards, and at most 64 for one.
slidekit generate --size 3x3 --goal first --count all | tail -n +2 >boards.txt
expect 0 slidekit solve --goal first --heuristic pdb --count-solutions --format length boards.txt
same "$(sort -n out | tail -n 1)" 64
same $(($(sort out | uniq -c | sed 's/\([0-9]\) /\1*/' | paste -s -d +))) 500880
