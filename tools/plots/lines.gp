# A line for each series. Columns: x, y.
if (!logarithmic) {
    stats data index block(1):block(series) using 1:2 nooutput
    if (STATS_max_y >= 1e6) { set format y "%.1s %c" }
}
set title heading(1) noenhanced
plot for [s = 1:series] data index block(s) using 1:2 with linespoints linestyle style[s] \
    title name[s]
