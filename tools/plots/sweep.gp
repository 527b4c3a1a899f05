# Values of a key, evenly spaced. Columns: position, y, low, high, label.
if (!crowded) { set key below height 1 }
set xrange [*:*]
set yrange [*:*]
set autoscale xfix
set offsets 0.3, 0.3, 0, 0
set xtics noenhanced
do for [p = 1:panels] {
    set title heading(p) noenhanced
    plot for [s in shown[p]] data index block(s) using 1:2:3:4:xtic(text(5)) with yerrorlines \
        linestyle style[s + 0] title name[s + 0]
}
if (panels > 1) { unset multiplot }
