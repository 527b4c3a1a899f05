# The title and the legend are labels on an empty plot that covers the picture.
unset title
unset arrow
unset border
unset colorbox
unset grid
unset logscale
unset offsets
unset tics
unset xlabel
unset ylabel
set origin 0, 0
set size noratio 1, 1
set label setting[1] at screen 0.5, 1 - 0.2 / height center noenhanced
do for [e = 1:entries] {
    left = (width - columns * entry_width) / 2 + entry_place[e] % columns * entry_width + 0.15
    level = (legend_height - 0.08 - (entry_place[e] / columns + 0.5) * row_height) / height
    if (entry_colour[e] > 0 && legend_has_lines) {
        set arrow from screen left / width, level to screen (left + 0.32) / width, level nohead \
            linecolor rgb colour_of(entry_colour[e]) dashtype dash_of(entry_colour[e]) \
            linewidth (entry_mark[e] > 0 ? 1.5 : 3)
    }
    if (entry_mark[e] > 0) {
        set label "" at screen (left + 0.16) / width, level point pointtype mark_of(entry_mark[e]) \
            pointsize 0.7 linecolor rgb colour_of(entry_colour[e])
    }
    set label entry[e] at screen (left + 0.4) / width, level noenhanced
}
plot [0:1] [0:1] -1
unset multiplot
