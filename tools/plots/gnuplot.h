#pragma once

#include "plots/figure.h"

/* Whether gnuplot can draw to a file of that name. False after a complaint. */
bool check_picture_name(const char *path);

/* Draws with the installed `script`, and leaves PATH.gp and PATH.tsv beside the picture. Returns
 * the picture too, or NULL after a complaint. If gnuplot fails, nothing is written. */
GBytes *draw_figure(const Figure *figure, const char *script, const char *path);
