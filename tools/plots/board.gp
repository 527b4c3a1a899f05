# A board for each panel. Columns: column, row, mean, least, most.
array lowest[panels]
array highest[panels]
array rows[panels]
array cols[panels]
set xrange [*:*]
set yrange [*:*]
do for [p = 1:panels] {
    stats data index block(p) using 1:2 nooutput
    cols[p] = STATS_max_x
    rows[p] = STATS_max_y
    stats data index block(p) using 3 nooutput
    lowest[p] = STATS_min
    highest[p] = STATS_max
}

unset grid
set border 0
eval "set size ratio -1 " . panel_size
set xtics 1 scale 0
set ytics 1 scale 0
set cblabel "Mean distance (moves); range below it" offset 1
set style fill solid noborder
do for [p = 1:panels] {
    eval open_panel(p)
    set xrange [0.5:cols[p] + 0.5]
    set yrange [rows[p] + 0.5:0.5]
    set cbrange [lowest[p] - 0.001:highest[p] + 0.001]
    ink(mean) = mean > (lowest[p] + highest[p]) / 2 ? 0 : 0xffffff
    plot data index block(p) using 1:2:(0.49):(0.49):3 with boxxyerror linecolor palette, \
        data index block(p) using 1:2:(sprintf("%.2f\n%g–%g", $3, $4, $5)):(ink($3)) \
            with labels offset 0, 0.5 textcolor rgb variable
}
