/* The colour and the mark of each series, and the one legend that explains them for all panels.
 *
 * Up to seven names each get a colour and a mark of their own. With more, or if the figure is
 * `by_family`, a name such as "astar[weight=2]" is split: its family "astar" gives the colour, and
 * its setting "weight=2" the mark. The legend then lists the families, and then the settings. */
#pragma once

#include "plots/figure.h"

/* Numbers from 1, which style.gp looks up. 0 stands for no line, or no mark. */
typedef struct {
    guint colour, mark;
} Style;

typedef struct {
    char *text;
    Style style;
} LegendEntry;

typedef struct {
    Style *styles;   /* for each series */
    GArray *entries; /* of LegendEntry */
} Legend;

/* Gives the name's family the next colour, if it has none and one is left. Figures that reserve the
 * same names show each in the same colour. */
void reserve_colour(Figure *figure, const char *name);

Legend legend_of(const Figure *figure);
void legend_clear(Legend *legend);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Legend, legend_clear)
