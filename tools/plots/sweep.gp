# Values of a key, evenly spaced. Columns: position, y, low, high, label.
set xtics noenhanced
do for [p = 1:panels] {
    eval open_panel(p)
    first = 1e300
    last = 0
    set xrange [*:*]
    set yrange [*:*]
    do for [s in shown[p]] {
        stats data index block(s) using (first = $1 < first ? $1 : first, last = $1 > last ? $1 : last) nooutput
    }
    set xrange [first - 0.4:last + 0.4]
    # The series stand a little apart, so that their intervals do not hide each other.
    count = words(shown[p])
    beside(k) = (k - (count + 1) / 2.0) * (count > 12 ? 0.36 / count : 0.03)
    plot for [k = 1:count] data index block(word(shown[p], k)) using ($1 + beside(k)):2:3:4 \
            with yerrorlines linestyle word(shown[p], k) + 0, \
        for [s in shown[p]] data index block(s) using 1:(NaN):xtic(text(5))
}
