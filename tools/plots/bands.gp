# A line for each series, over a band. Columns: x, y, least, most.
if (!crowded) { set key below height 1 }
set style fill transparent solid 0.15 noborder
do for [p = 1:panels] {
    set title heading(p) noenhanced
    # Lengths are whole numbers, however few there are.
    least = 1e300
    most = 0
    set xrange [*:*]
    do for [s in shown[p]] {
        stats data index block(s) using (least = $1 < least ? $1 : least, most = $1 > most ? $1 : most) nooutput
    }
    if (most - least < 6) { set xrange [least - 1:most + 1]; set xtics 1 } else { set xtics autofreq }
    plot for [s in shown[p]] data index block(s) using 1:3:4 with filledcurves \
            linestyle style[s + 0] notitle, \
        for [s in shown[p]] data index block(s) using 1:2 with linespoints \
            linestyle style[s + 0] title name[s + 0]
}
if (panels > 1) { unset multiplot }
