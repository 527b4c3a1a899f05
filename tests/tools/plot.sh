# shellcheck shell=sh source=tests/support/harness.sh disable=SC2016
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
contains ratio.svg 2x4
expect 0 slidekit plot sizes depths.csv --out sizes.svg
contains sizes.svg '>21<'
expect 0 slidekit plot blank blank.csv --out blank.svg
contains blank.svg 'Row of the blank'
expect 0 slidekit plot heuristic heuristic.csv --out heuristic.svg
contains heuristic.svg '2x4, manhattan'
refused 'needs all its layers' slidekit plot sizes first.csv --out no.png
refused 'a row a depth' slidekit plot depths blank.csv --out no.png
refused "no column 'h'" slidekit plot heuristic depths.csv --out no.png

# plots KIND ARGUMENT...: draws it, which leaves its data in values.svg.tsv.
plots() {
    expect 0 slidekit plot "$@" --out values.svg
}

# series_is N: the Nth series of that data has the numbers on standard input, to four digits. Two
# empty lines end each block of the data, and the series' points follow three other blocks.
series_is() {
    cat >wanted
    awk -v block=$(($1 + 2)) 'NF == 0 { empty++; next } int(empty / 2) == block' values.svg.tsv |
        sed 's/\t:.*//' >drawn
    [ -s wanted ] && paste -d '|' wanted drawn | awk -F '|' '{
        count = split($1, wanted, " ")
        if (split($2, drawn, " ") != count) exit 1
        for (i = 1; i <= count; i++) if ((wanted[i] - drawn[i]) ^ 2 > (wanted[i] * 1e-4) ^ 2) exit 1
    }' && return
    fail "series $1 is $(paste -s -d , drawn), not $(paste -s -d , wanted)"
}

# compute PROGRAM: awk, printing nine digits.
compute() {
    awk -v OFMT=%.9g "$1"
}

# fields FILE COLUMN...: those columns of CSV, a row on each line.
fields() {
    file=$1
    shift
    for name in "$@"; do
        column "$name" "$file" | tr ' ' '\n' >"$name.column"
        set -- "$@" "$name.column"
        shift
    done
    paste -d ' ' "$@"
}

# Reads "KEY VALUE WEIGHT", and gives for each key the weighted mean and the range of its values.
mean_and_range() {
    compute '!weight[$1] { least[$1] = most[$1] = $2 }
        { weight[$1] += $3; sum[$1] += $2 * $3 }
        $2 < least[$1] { least[$1] = $2 }
        $2 > most[$1] { most[$1] = $2 }
        END { for (key in sum) print key, sum[key] / weight[key], least[key], most[key] }' | sort -n
}

# Reads eight values, and gives their mean with its 95% interval. Student's t is from a table.
mean_and_interval() {
    compute '{ sum += $1; squares += $1 * $1 }
        END { mean = sum / 8; margin = 2.364624252 * sqrt((squares - 8 * mean * mean) / 7 / 8)
            print mean, mean - margin, mean + margin }'
}

layers() {
    published "$1" | tr ' ' '\n' | compute '{ print NR - 1, $1 }'
}

# The plots of whole spaces have the published counts.
slidekit enumerate --size 2x4 >wider.csv
plots depths depths.csv wider.csv
layers 2x3 | series_is 1
layers 2x4 | series_is 2
plots depths depths.csv first.csv --share
layers 2x3 | compute '{ print $1, $2 / 360 }' | series_is 1
layers 2x4 | head -n 10 | compute '{ print $1, $2 / 20160 }' | series_is 2
plots ratio depths.csv first.csv
layers 2x3 | compute 'NR > 1 { print $1, $2 / before } { before = $2 }' | series_is 1
layers 2x4 | head -n 10 | compute 'NR > 1 { print $1, $2 / before } { before = $2 }' | series_is 2
plots sizes wider.csv depths.csv
printf '1 21\n2 36\n' | series_is 1
{ layers 2x3 | sed 's/^/1 /' && layers 2x4 | sed 's/^/2 /'; } | mean_and_range | cut -d ' ' -f 1,2 | series_is 2
plots heuristic heuristic.csv
fields heuristic.csv depth h states | series_is 1
same "$(compute '{ states[$1] += $3 } END { for (d in states) print d, states[d] }' <drawn | sort -n)" "$(layers 2x4)"
plots blank blank.csv
fields blank.csv blank_col blank_row depth states | sed 's/ /./' | mean_and_range | sed 's/\./ /' | series_is 1

# The plots of a run have the figures of its CSV, for each of its two solvers.
expect 0 slidekit run --size 3x3 --count 8 --algorithm astar --weight 1,2 --out swept
for weight in 1 2; do
    sed -n "1p; /,astar\[weight=$weight\],/p" swept/results.csv >"weight-$weight.csv"
done
fields weight-1.csv length >shortest
for weight in 1 2; do
    rows=weight-$weight.csv
    plots effort swept
    fields $rows generated | paste -d ' ' shortest - | sed 's/$/ 1/' | mean_and_range | series_is $weight
    plots memory swept
    fields $rows peak_bytes | paste -d ' ' shortest - | sed 's/$/ 1/' | mean_and_range | series_is $weight
    plots cactus swept --measure expanded
    fields $rows expanded | sort -n | compute '{ print NR, $1 }' | series_is $weight

    fields $rows generated | compute '{ print log($1) }' | mean_and_interval |
        compute '{ print exp($1), exp($2), exp($3) }' | sed "s/^/$((weight - 1)) /" >>sweep.wanted
    fields $rows cost | paste shortest - | compute '{ print $2 / $1 }' | mean_and_interval |
        sed "s/^/$((weight - 1)) /" >>quality.wanted
done
plots sweep swept
series_is 1 <sweep.wanted
plots quality swept
series_is 1 <quality.wanted
plots scatter swept
fields weight-1.csv generated >across
fields weight-2.csv generated | paste across - | series_is 1

# Users' text stays text, in titles, labels and file names.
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

# A picture is written through a symbolic link.
ln -s target.svg link.svg
expect 0 slidekit plot depths depths.csv --out link.svg
[ -L link.svg ] || fail 'the link was replaced'
contains target.svg '<svg'

# A picture that does not fit on the disk is an error, and is not cut short. Its script does fit.
expect 4 prlimit --fsize=20000 slidekit plot depths depths.csv --out full.png
[ ! -e full.png ] || fail 'a part of the picture was written'
