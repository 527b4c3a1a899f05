# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"

mkdir 'a folder'
printf '0 2 3/1 4 5\n2 1 3/4 5 0\n' >'a folder/boards.txt'
cat >'a folder/e.ini' <<'END'
[experiment]
node-limit = 3 # which one solver overrides
[set mine]
instances = boards.txt
[set made]
size = 3x3
depth = 9
[solver =bfs]
algorithm = bfs
[solver ida]
algorithm = ida
node-limit = 1000
END
expect 0 slidekit run 'a folder/e.ini' --out new/results
csv=new/results/results.csv
same "$(column set $csv)" 'mine mine mine mine made made'
same "$(column solver $csv)" "'=bfs ida '=bfs ida '=bfs ida"
same "$(column status $csv)" 'node-limit solved unsolvable unsolvable node-limit solved'
same "$(column length $csv)" ' 3    9'

cp $csv first.csv
expect 0 slidekit run 'a folder/e.ini' --out new/results
cmp first.csv $csv.1

printf '[experiment]\nsize = 6x6\n[set easy]\nwalk = 2\n[set hard]\n[solver i]\nalgorithm = ida\n' >long.ini
expect 130 interrupt_when long/results.csv solved slidekit run long.ini --out long
same "$(column status long/results.csv)" solved

refuses_file() {
    printf '%b' "$2" >bad.ini
    refused "$1" slidekit run bad.ini --out bad
    [ ! -e bad ] || fail 'it began to run'
}
refuses_file "line 2: there is no key 'sise'; did you mean 'size'" '[experiment]\nsise = 3x3'
refuses_file 'line 3:' '[experiment]\nsize = 3x3\nsize = 2x3'
refuses_file 'line 2: count' '[experiment]\r\ncount = -1\r\n'
refuses_file 'line 1:' '[solvers]'
refuses_file 'no boards' '[solver a]\nalgorithm = bfs'
refuses_file 'there is no file' '[experiment]\ninstances = absent.txt'
expect 4 slidekit run 'a folder/e.ini' --out first.csv
