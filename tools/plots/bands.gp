# A line for each series, over a band. Columns: x, y, least, most.
if (!crowded) { set key below height 1 }
set xrange [*:*]
set style fill transparent solid 0.15 noborder
do for [p = 1:panels] {
    set title heading(p) noenhanced
    plot for [s in shown[p]] data index block(s) using 1:3:4 with filledcurves \
            linestyle style[s + 0] notitle, \
        for [s in shown[p]] data index block(s) using 1:2 with linespoints \
            linestyle style[s + 0] title name[s + 0]
}
if (panels > 1) { unset multiplot }
