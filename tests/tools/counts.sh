# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"

# The counts of the algorithms that came after release 1.0.0, which later releases must keep too.
pin() {
    board=$1
    shift
    expect 0 slidekit solve --format csv "$board" --algorithm "$@"
    echo "$*: $(column cost) $(column expanded) $(column generated) $(column moves | cksum | cut -d ' ' -f 1)"
}

small='5 8 1/7 0 3/2 6 4'
large='6 2 8 7/1 3 4 11/0 14 9 10/5 13 15 12'
deep='8 0 3 13/15 4 9 1/7 14 12 2/6 10 5 11'
{
    for cost in unit multi; do
        pin '3 2 4/1 5 0' iddfs --cost $cost
    done
    for cost in unit multi squared reverse fraction; do
        for algorithm in dfs ucs rbfs bts mm nbs dvcbs astar; do
            pin "$small" $algorithm --cost $cost
        done
        for algorithm in focal ees dps ios xdp xup ara rbfs; do
            pin "$small" $algorithm --cost $cost --weight 1.5
        done
    done
    for algorithm in rbfs bts mm nbs dvcbs ara; do
        pin "$large" $algorithm --heuristic linear-conflict
    done
    for algorithm in astar xdp xup ios; do
        for parameter in reopen=true reopen=false ties=smaller-g fifo=true; do
            pin "$deep" $algorithm --weight 3 --param $parameter
        done
    done
    for parameter in epsilon=0 fraction=0.7 ties=larger-g fifo=true; do
        pin "$large" mm --param $parameter
    done
    pin "$large" astar --param batch=20
    pin "$large" ios --weight 1.1 --param priority=xdp --param focal-weight=4
    pin "$deep" ara --weight 5 --param decrement=1.5 --param final-weight=1.6
} >counts.txt
diff -U 0 "$SOURCE_DIR/tests/fixtures/counts.txt" counts.txt

refused 'above the cheapest move' slidekit solve --algorithm mm --param epsilon=2 "$small"
refused 'needs reopening' slidekit solve --algorithm astar --param batch=2 --param reopen=false "$small"
refused 'focal takes no reopen' slidekit solve --algorithm focal --param reopen=false "$small"
refused 'needs an admissible heuristic' slidekit solve --algorithm ees --heuristic learned "$large"
refused 'only for unit, multi' slidekit solve --algorithm iddfs --cost heavy "$small"
