# A line for each series, with a rule where layers stop growing. Columns: x, y.
eval open_panel(1)
set arrow from graph 0, first 1 to graph 1, first 1 nohead dashtype 2 linecolor rgb "#808080"
plot for [s = 1:series] data index block(s) using 1:2 with linespoints linestyle s
