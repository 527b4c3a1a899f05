# Bars side by side, with their values. Columns: position, height, label.
eval open_panel(1)
legend_has_lines = 0
set style fill solid noborder
set boxwidth 0.8 / series
set xrange [*:*]
set offsets 0.3, 0.3, graph 0.05, 0
set xtics scale 0 noenhanced
beside(s) = (s - (series + 1) / 2.0) * 0.8 / series
set autoscale xfix
plot for [s = 1:series] data index block(s) using ($1 + beside(s)):2 with boxes linestyle s, \
    for [s = 1:series] data index block(s) using ($1 + beside(s)):2:(sprintf("%.3g", $2)) \
        with labels offset 0, 0.5 font ",8", \
    data index block(1) using 1:(NaN):xtic(text(3))
