# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"
fixtures=$SOURCE_DIR/tests/fixtures

# Format 1, whose journal names no columns.
cp -r "$fixtures/run-1" old
expect 0 slidekit run --size 2x3 --count 2 --algorithm ida --out old
contains err '2 of 2 rows are already done'
cut -d ' ' -f 8- "$fixtures/run-1/journal" >stored.csv
tail -n +2 old/results.csv | cut -d , -f 1-32 | cmp - stored.csv
contains old/record.ini format=2

# It takes a solver that has new columns, and its old rows keep their fields.
cp "$BUILD_DIR/tests/declared.so" .
expect 0 slidekit run --size 2x3 --count 2 --plugin declared.so --algorithm ida,improver --param detours=2 --out old
contains err '2 of 4 rows are already done'
same "$(column reports old/results.csv)|$(column param.detours old/results.csv)" ' 2  2| 2  2'
grep ,main,ida, old/results.csv | sed 's/,*$//' | cmp - stored.csv
same "$(echo old/*)" 'old/experiment.ini old/journal old/record.ini old/results.csv old/trace.csv'

# Format 2, with two schemas.
cp -r "$fixtures/run-2" two
rm two/results.csv two/trace.csv
expect 0 slidekit run two/experiment.ini --out two
contains err '4 of 4 rows are already done'
for name in $(head -n 1 "$fixtures/run-2/results.csv" | tr , ' '); do
    same "$(column "$name" two/results.csv)" "$(column "$name" "$fixtures/run-2/results.csv")"
done
cmp two/trace.csv "$fixtures/run-2/trace.csv"

# Solvers keep the names and settings that release 1.0.0 gave them, and its results.csv is known.
cp -r "$fixtures/run-1-options" options
cd options
echo instance,seconds,generated,cost,lower_bound,set,solver,repetition >trace.csv
expect 0 slidekit run experiment.ini --out .
contains err '7 of 7 rows are already done'
[ ! -e results.csv.1 ] || fail 'results.csv was taken for a foreign file'
[ -e trace.csv.1 ] || fail 'format 1 has no trace.csv, so that was a foreign file'
same "$(grep -A 1 '^name=' record.ini)" "$(grep -A 1 '^name=' "$fixtures/run-1-options/record.ini")"
same "$(tail -n +2 results.csv | sed 's/,*$//')" "$(tail -n +2 "$fixtures/run-1-options/results.csv")"
cd ..

# Columns are matched by name. Here the stored schema has two columns swapped, and one renamed.
printf 'id,board\n"a,""b""",4 1 2/5 0 3\n' >quoted.csv
expect 0 slidekit run --instances quoted.csv --algorithm ida --out named
sed -i 's/,rows,cols,/,cols,rows,/; s/,h0,/,later,/' named/record.ini
rm named/results.csv
expect 0 slidekit run --instances quoted.csv --algorithm ida,bfs --out named
sed 's/^"a,""b""",/a,/' named/results.csv >plain.csv
same "$(column instance plain.csv)|$(column rows plain.csv)|$(column cols plain.csv)" 'a a|3 2|2 3'
same "$(column later plain.csv)|$(column h0 plain.csv)|$(column length plain.csv)" '5 | |5 5'

# A file to which someone has added a column is theirs.
sed -i '1s/$/,notes/' named/results.csv
echo 'my own trace' >named/trace.csv
expect 0 slidekit run --instances quoted.csv --algorithm ida,bfs --out named
contains named/results.csv.1 ,notes
contains named/trace.csv.1 'my own trace'
expect 0 slidekit run --instances quoted.csv --algorithm ida,bfs --out named
same "$(echo named/*.csv.*)" 'named/results.csv.1 named/trace.csv.1'

sed -i 's/^\[schema 2\]/[other]/' named/record.ini
sed -i 's/^\[schema 1\]/[other]/' named/record.ini
refused 'does not explain' slidekit run --instances quoted.csv --algorithm ida,bfs --out named
sed -i 's/^format=2/format=3/' old/record.ini
refused 'later version' slidekit run --size 2x3 --count 2 --algorithm ida --out old

# More rows than the cached pages hold come out in order.
expect 0 slidekit run --size 2x2 --count 20000 --algorithm ida,bfs --out many
same "$(column instance many/results.csv | cksum)" "$(seq 20000 | sed p | paste -s -d ' ' | cksum)"
