/* The rows of a CSV file that is being plotted, and the kinds of plot that read them. */
#pragma once

#include "plots/figure.h"

#include <slidekit/slidekit.h>

typedef struct {
    const char *path;
    SlideCsv *csv;
} PlotRow;

/* "" if there is no such column. */
const char *row_text(const PlotRow *row, const char *column);

/* A number that is not negative. False after a complaint. */
bool row_number(const PlotRow *row, const char *column, double *number);

/* "3x4", or "" if the row gives no size. Free it with g_free(). */
char *row_size(const PlotRow *row);

/* Calls `func` for each row of each file, until it returns false. The files must have `columns`,
 * which end in NULL. False after a complaint. */
bool read_rows(char **paths, const char *const *columns,
               bool (*func)(const PlotRow *row, void *data), void *data);

typedef struct {
    const char *name;
    const char *script;
    const char *x_label, *y_label;
    bool logarithmic;
    bool (*gather)(Figure *figure, char **paths); /* false after a complaint */
} PlotKind;

extern const PlotKind depths_plot, effort_plot;
