# A line for each series. Columns: x, y.
if (!logarithmic) {
    stats data index block(1):block(series) using 1:2 nooutput
    if (STATS_max_y >= 1e6) { set format y "%.1s %c" }
}
eval open_panel(1)
plot for [s = 1:series] data index block(s) using 1:2 with linespoints linestyle s
