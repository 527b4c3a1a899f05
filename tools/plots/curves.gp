# A line for each series, with a few marks. Columns: x, y.
do for [p = 1:panels] {
    eval open_panel(p)
    stats data index block(word(shown[p], 1)) using 0 nooutput
    plot for [s in shown[p]] data index block(s) using 1:2 with linespoints linestyle s + 0 \
        pointinterval STATS_records / 8 + 1
}
