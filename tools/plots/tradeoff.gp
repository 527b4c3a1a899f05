# A point for each solver, and lines that join those of one sweep. Columns: x, y, label.
set yrange [1:*]
set grid xtics
do for [p = 1:panels] {
    eval open_panel(p)
    plot for [s in shown[p]] data index block(s) using 1:2 with linespoints linestyle s + 0 pointsize 0.8, \
        for [s in shown[p]] data index block(s) using 1:2:(text(3)) with labels left \
            offset 0.5, 0.45 font ",8" textcolor rgb colour_of(colour[s + 0]) noenhanced
}
