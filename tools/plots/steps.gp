# A value that falls in steps, with a mark where it begins and ends. Columns: x, y, 1 for a mark.
set yrange [1:*]
set grid xtics
do for [p = 1:panels] {
    eval open_panel(p)
    plot for [s in shown[p]] data index block(s) using 1:2 with steps linestyle s + 0, \
        for [s in shown[p]] data index block(s) using 1:($3 > 0 ? $2 : NaN) with points linestyle s + 0
}
