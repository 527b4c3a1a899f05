# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"

hard='15 14 13 12/11 10 9 8/7 6 5 4/3 1 2 0'

expect 0 slidekit solve '0 2 3/1 4 5'
contains out 'solved in 3 moves (optimal): DRR'
expect 0 slidekit solve --notation numbers --show '0 2 3/1 4 5'
contains out '(optimal): 1 4 5'
same "$(tail -n 3 out | paste -s -d '|')" 'Move 3: 5|1 2 3|4 5 .'
expect 0 slidekit solve --format length 1 2 3 4 5 6 7 0 8
printed 1
expect 0 slidekit solve --format=length --goal '1 0 2/3 4 5' '-1 1 2 3 4 5'
printed 1
expect 0 slidekit solve --format length --goal '1 0 2 3 4 5' '0 1 2/3 4 5' '0 1/2 3/4 5'
printed '1 1'

# What does not apply is empty.
expect 0 slidekit solve --format csv --algorithm bfs --notation tile '0 2 3/1 4 5' '2 1 3/4 5 0'
contains out instance,rows,cols,board,goal,algorithm,heuristic,cost_model,weight,width,order,prune,status,length,cost,optimal,lower_bound,h0,expanded,generated,peak_bytes,seconds,setup_seconds,moves
contains out '1,2,3,0 2 3 1 4 5,1 2 3 4 5 0,bfs,,unit,,,ULRD,parent,solved,3,3,true,3,,'
contains out '2,2,3,2 1 3 4 5 0,1 2 3 4 5 0,bfs,,unit,,,ULRD,parent,unsolvable,,,,,,,,,,,'
same "$(column moves)" 'ULL '

# Our own CSV reads back, with its goal and with ids that a spreadsheet must not run.
printf 'id,board\n=1+1,1 0 2/3 4 5\n' >ids.csv
slidekit solve --format csv --goal first ids.csv >own.csv
expect 0 slidekit solve --format csv own.csv
same "$(column instance) $(column length)" "'=1+1 1"
refused 'another goal' slidekit solve --goal last own.csv

expect 3 slidekit solve --format length --algorithm ida --node-limit 1000 "$hard" '1 0/3 2'
printed 'node-limit 1'
expect 3 slidekit solve --format length --algorithm ida --time-limit 0.01 "$hard"
printed time-limit
expect 2 slidekit solve --format length --algorithm ida --node-limit 1000 "$hard" '1 1/3 0'
printed 'node-limit invalid'

expect 130 interrupt_when err '2: depth' slidekit solve --format csv --progress --algorithm ida \
    '1 0/3 2' "$hard" '1 0/3 2'
same "$(column status)" 'solved interrupted'
mkfifo idle
exec 3<>idle
expect 130 interrupt_when out 1 slidekit solve --format length '1 0/3 2' idle
expect 4 sh -c 'slidekit solve "1 0/3 2" >/dev/full'
contains err 'No space left'

slidekit generate --size 17x17 >large.txt
refused 'up to 256 cells' slidekit solve large.txt
refused 'tile 5 appears twice and 4 is missing' slidekit solve '1 2 3/5 5 0'
refused 'No such file' slidekit solve boards.txt
refused 'is a folder' slidekit solve .
refused 'did you mean --algorithm' slidekit solve --algoritm bfs
refused 'auto, bfs, bibfs' slidekit solve --algorithm zigzag
refused 'uses no heuristic' slidekit solve --algorithm bfs --heuristic manhattan
refused 'needs a value' slidekit solve --size
refused 'as in 3x4' slidekit solve --size 3
refused 'last, first, snail' slidekit solve --goal spiral
refused 'once each' slidekit solve --order UULR
refused 'from 1 to' slidekit solve --threads 0
refused '512M' slidekit solve --memory-limit 512
refused 'seconds' slidekit solve --time-limit nan
refused 'did you mean solve' slidekit slove

for command in solve list check generate enumerate verify pdb run plot; do
    expect 0 slidekit $command --help
    contains out "  slidekit $command "
done
expect 0 env SLIDEKIT_SIMD=off slidekit --version
contains out portable
