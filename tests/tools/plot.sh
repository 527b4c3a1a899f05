# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"

slidekit enumerate --size 2x3 >depths.csv
slidekit generate --size 2x3 --count 20 | slidekit solve --algorithm ida --format csv >runs.csv

expect 0 slidekit plot depths depths.csv --out a.png
same "$(head -c 4 a.png | tail -c 3)" PNG
expect 0 slidekit plot effort runs.csv --out a.pdf
same "$(head -c 4 a.pdf)" %PDF

slidekit enumerate --size 2x4 --statistic blank >blank.csv
slidekit enumerate --size 2x4 --statistic heuristic >heuristic.csv
slidekit enumerate --size 2x4 --max-depth 9 >first.csv
expect 0 slidekit plot ratio depths.csv first.csv --out ratio.svg
contains ratio.svg 2×4
expect 0 slidekit plot sizes depths.csv --out sizes.svg
contains sizes.svg '>21<'
expect 0 slidekit plot blank blank.csv --out blank.svg
contains blank.svg 'Row of the blank'
expect 0 slidekit plot heuristic heuristic.csv --out heuristic.svg
contains heuristic.svg '2×4, manhattan'
refused 'needs all its layers' slidekit plot sizes first.csv --out no.png
refused 'a row a depth' slidekit plot depths blank.csv --out no.png
refused "no column 'h'" slidekit plot heuristic depths.csv --out no.png

# Users' text stays text, in titles, labels and file names.
# shellcheck disable=SC2016
nasty='a_b^c `touch ran` "; system("touch ran") #\n'"'"
printf 'depth,states\n0,1\n1,2\n' >'<touch ran'
expect 0 slidekit plot depths '<touch ran' --title "$nasty" --out '|touch ran.svg'
contains '|touch ran.svg' "$nasty"
contains '|touch ran.svg' '&lt;touch ran'

# The script beside the picture draws it again, with gnuplot alone.
mv '|touch ran.svg' first.svg
gnuplot './|touch ran.svg.gp'
cmp first.svg '|touch ran.svg'
if [ -e ran ] || [ -e ran.svg ]; then fail 'text was run as a command'; fi

refused "no column 'states'" slidekit plot depths --out no.png /dev/stdin <<'END'
depth,count
0,1
END
printf 'depth,states\n0,many\n' >words.csv
refused 'line 2' slidekit plot depths words.csv --out no.png
refused 'choose from depths' slidekit plot pie depths.csv --out no.png
refused '.png, .svg or .pdf' slidekit plot depths depths.csv --out no.gif
expect 4 env PATH=/nowhere "$PROGRAM_DIR/slidekit" plot depths depths.csv --out no.png
contains err 'gnuplot is not installed'
expect 4 slidekit plot depths depths.csv --out absent/no.png
same "$(echo no.*)" 'no.*'
