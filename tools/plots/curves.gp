# A line for each series, with a few marks. Columns: x, y.
if (!crowded) { set key below height 1 }
do for [p = 1:panels] {
    set title heading(p) noenhanced
    stats data index block(word(shown[p], 1)) using 0 nooutput
    plot for [s in shown[p]] data index block(s) using 1:2 with linespoints \
        linestyle style[s + 0] pointinterval STATS_records / 12 + 1 title name[s + 0]
}
if (panels > 1) { unset multiplot }
