# A line for each series, over a band if they are few. Columns: x, y, least, most.
set style fill transparent solid 0.15 noborder
do for [p = 1:panels] {
    eval open_panel(p)
    # Lengths are whole numbers, however few there are.
    least = 1e300
    most = 0
    set xrange [*:*]
    do for [s in shown[p]] {
        stats data index block(s) using (least = $1 < least ? $1 : least, most = $1 > most ? $1 : most) nooutput
    }
    if (most - least < 6) { set xrange [least - 1:most + 1]; set xtics 1 } else { set xtics autofreq }
    # Many bands would hide each other, so the label of y promises them only for a few series.
    if (strstrt(setting[3], "and range)") > 0) {
        plot for [s in shown[p]] data index block(s) using 1:3:4 with filledcurves linestyle s + 0, \
            for [s in shown[p]] data index block(s) using 1:2 with linespoints linestyle s + 0
    } else {
        plot for [s in shown[p]] data index block(s) using 1:2 with linespoints linestyle s + 0
    }
}
