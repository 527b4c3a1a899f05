# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"

expect 0 slidekit check '0 2 3/1 4 5'
contains out 'solvable: the board is 3 swaps from the goal (odd) and the blank 3 steps'
expect 1 slidekit check '1 2 3/7 8 4/0 6 5'
contains out unsolvable
contains err '--goal snail'
expect 1 slidekit check --size 1x4 '2 3 1 0'
contains out 'cannot pass each other'

expect 0 slidekit check '0 2 3/1 4 5' dr2
contains out 'the goal is reached in 3 moves'
expect 1 slidekit check '0 2 3/1 4 5' DD
contains out 'move 2 (D) is illegal'
expect 1 slidekit check '0 2 3/1 4 5' DR
contains out 'ending on 1 2 3/4 0 5'
expect 1 slidekit check '0 2 3/1 4 5' ULL
contains out '--notation tile'
refused '--notation numbers' slidekit check '0 2 3/1 4 5' 1 4 5
refused 'character 2' slidekit check '0 2 3/1 4 5' DXR

printf '\357\273\2771,4\r\n5\r\n' >moves.txt
expect 0 slidekit check '0 2 3/1 4 5' --notation numbers --moves-file moves.txt
refused 'absent.txt' slidekit check '0 2 3/1 4 5' --moves-file absent.txt

slidekit generate --size 1000x1000 | tr / '\n' >largest.txt
expect 0 slidekit check largest.txt
seq 1000001 1001000 | paste -s -d ' ' >>largest.txt
refused 'limit of 1000000 cells' slidekit check largest.txt
