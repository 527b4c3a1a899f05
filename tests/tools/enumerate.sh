# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"

expect 0 slidekit enumerate --size 2x2
same "$(column states)" '1 2 2 2 2 2 1'
same "$(column cumulative)" '1 3 5 7 9 11 12'
same "$(column ratio)" ' 2 1 1 1 1 0.5'
contains out '2,2,5,0.416666667,1,2,2,unit,1 2 3 0'
contains err 'of memory'
expect 0 slidekit enumerate --size 2x2 --statistic summary
contains out '12,6,3.000000,3,1,2,1.000000'
expect 0 slidekit enumerate --size 1x3 --goal '1 0 2' --statistic blank
same "$(column depth), $(column blank_col)" '0 1 1, 2 1 3'
expect 0 slidekit enumerate --size 2x2 --statistic solutions
same "$(column most_solutions)" '1 1 1 1 1 1 2'
expect 0 slidekit enumerate --size 3x3 --format text
contains out 'radius 31, with 2 states that far'

expect 0 slidekit enumerate --size 3x3 --deepest deepest.txt
same "$(sort deepest.txt | paste -s -d ,)" '6 4 7/8 5 0/3 2 1,8 6 7/2 5 4/3 0 1'
expect 0 slidekit enumerate --size 7x7 --goal snail --max-depth 4 --deepest wide.txt
same "$(wc -l <wide.txt)" "$(column states | cut -d ' ' -f 5)"
expect 0 slidekit solve --goal snail --algorithm bibfs --format length wide.txt
same "$(sort -u out)" 4

cp deepest.txt before.txt
expect 3 slidekit enumerate --size 2x7 --memory-limit 1G --deepest deepest.txt
contains err '5.42 GB'
contains err '--max-depth'
cmp deepest.txt before.txt
expect 4 slidekit enumerate --size 3x3 --deepest absent/deepest.txt
expect 3 slidekit enumerate --size 3x3 --node-limit 7
same "$(column states)" '1 2 4'
expect 130 interrupt_when out 10,4538 slidekit enumerate --size 5x5 --max-depth 99

refused '--size' slidekit enumerate
refused 'up to 256 cells' slidekit enumerate --size 20x20 --max-depth 3
expect 2 slidekit enumerate --size 3x4 --statistic solutions
contains err 'up to 10 cells'
