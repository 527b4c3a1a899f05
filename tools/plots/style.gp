# Run this file with gnuplot to draw the picture again. NAME.gp reads NAME.tsv and writes NAME.
# All text comes from the data file, where it cannot be taken for commands.

picture = ARG0[1:strlen(ARG0) - 3]
if (picture[1:1] ne "/") { picture = "./" . picture }
data = picture . ".tsv"
ending = picture[strlen(picture) - 2:strlen(picture)]

set encoding utf8
set datafile separator "\t"
text(field) = strcol(field)[2:*]

array setting[4]
stats data index 0 using (setting[$0 + 1] = text(2), 0) nooutput
stats data index 1 using 0 nooutput
panels = STATS_records
array panel_title[panels]
stats data index 1 using (panel_title[$0 + 1] = text(2), 0) nooutput
stats data index 2 using 0 nooutput
series = STATS_records
array name[series]
array panel[series]
array style[series]
stats data index 2 using (name[$0 + 1] = text(2), panel[$0 + 1] = $3, style[$0 + 1] = $4) nooutput
block(s) = s + 2
array shown[panels]
do for [p = 1:panels] { shown[p] = "" }
do for [s = 1:series] { shown[panel[s]] = shown[panel[s]] . " " . s }

# A long key stands beside its panel, which then needs a row to itself.
crowded = series > 4 * panels
across = crowded ? 1 : panels < 3 ? panels : panels == 4 ? 2 : 3
down = (panels + across - 1) / across
width = crowded ? 9.0 : panels == 1 ? 6.4 : 4.4 * across
height = (panels == 1 ? 4.0 : 3.6) * down
if (ending eq "svg" || ending eq "SVG") {
    set terminal svg size 100 * width, 100 * height font "sans-serif,13" background "white"
} else { if (ending eq "pdf" || ending eq "PDF") {
    set terminal pdfcairo size width, height font "sans,13"
} else {
    set terminal pngcairo size 200 * width, 200 * height font "sans,10" fontscale 2 linewidth 2 \
        pointscale 2
} }
set output picture

# Okabe and Ito's colours, which colour-blind readers can tell apart; the marks differ as well.
array colours[7] = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
array marks[6] = [7, 5, 9, 13, 11, 15]
do for [i = 1:series] {
    set style line i linecolor rgb colours[(i - 1) % 7 + 1] linewidth 1.5 \
        pointtype marks[(i - 1) % 6 + 1] pointsize 0.5
}

# Viridis, by Smith and van der Walt, for the same reason.
set palette defined (0 "#440154", 1 "#3b528b", 2 "#21918c", 3 "#5ec962", 4 "#fde725")

set border 3 linecolor rgb "#404040"
set tics nomirror out scale 0.6, 0.3 textcolor rgb "black"
set grid ytics linetype 1 linecolor rgb "#e4e4e4"
set key noenhanced Left reverse samplen 2 top left
if (crowded) { set key outside right top }
set xlabel setting[2] noenhanced
set ylabel setting[3] noenhanced
set xrange [0:*]
logarithmic = setting[4] eq "log"
if (logarithmic) {
    set logscale y
    set format y "10^{%T}"
    set yrange [*:*]
} else {
    set format y "%.12g"
    set yrange [0:*]
}

if (panels > 1 && setting[1] eq "") { set multiplot layout down, across }
if (panels > 1 && setting[1] ne "") { set multiplot layout down, across title setting[1] noenhanced }
heading(p) = panels > 1 || setting[1] eq "" ? panel_title[p] : setting[1]
