# Cost ratios against effort. A series is a point, a line that joins points, or a curve that falls in steps
# and has its mark at its end. Columns: x, y, and a label if the solver missed some boards.
set grid xtics
array last[series]
do for [p = 1:panels] {
    eval open_panel(p)
    unset logscale
    set xrange [*:*]
    set yrange [*:*]
    least = 1e300
    most = 0
    worst = 1
    missed = 0
    do for [s in shown[p]] {
        stats data index block(s) using (least = $1 < least ? $1 : least, most = $1 > most ? $1 : most, \
            worst = $2 > worst ? $2 : worst, missed = missed + (text(3) ne "")) nooutput
        last[s + 0] = STATS_records - 1
    }
    if (setting[4] eq "log-x") { set logscale x }
    if (setting[4] eq "log-x" && most > 20 * least) { set xrange [least / 1.4:most * 1.8] }
    # A few poor solvers must not squeeze the good ones together.
    if (worst > 3 && worst < 1000) {
        set logscale y
        set ytics (1, 1.2, 1.5, 2, 3, 5, 10, 20, 50, 100, 200, 500)
    } else {
        set ytics autofreq
    }
    set yrange [1:worst + 0.07 * (worst - 0.9)]
    set xlabel setting[2] . (missed ? "; ringed solvers missed boards" : "") noenhanced
    plot for [s in shown[p]] data index block(s) using 1:(mark[s + 0] > 0 ? NaN : $2) with lines linestyle s + 0, \
        for [s in shown[p]] data index block(s) using 1:(mark[s + 0] > 0 ? $2 : NaN) with steps linestyle s + 0, \
        for [s in shown[p]] data index block(s) every ::last[s + 0] using 1:2 with points linestyle s + 0 pointsize 0.8, \
        for [s in shown[p]] data index block(s) using 1:(text(3) eq "" ? NaN : $2) with points \
            pointtype 6 pointsize 1.5 linewidth 0.6 linecolor rgb "#606060", \
        for [s in shown[p]] data index block(s) using 1:2:(missed <= 5 ? text(3) : "") with labels left \
            offset 0.9, 0.5 font ",8" noenhanced
}
