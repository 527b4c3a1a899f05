# A line for each series. Columns: x, y.
if (series > 4) { set key outside right top } else { set key top left }
set title heading(1) noenhanced
plot for [s = 1:series] data index block(s) using 1:2 with linespoints linestyle style[s] \
    title name[s]
