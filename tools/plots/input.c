#include "plots/input.h"

#include "cli/messages.h"

#include <inttypes.h>
#include <math.h>

const char *row_text(const PlotRow *row, const char *column) {
    return slide_csv_field(row->csv, slide_csv_column(row->csv, column));
}

bool row_number(const PlotRow *row, const char *column, double *number) {
    const char *text = row_text(row, column);
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    return (end > text && *end == '\0' && isfinite(*number) && *number >= 0) ||
           complain(EXIT_BAD_INPUT,
                    "%s: line %" PRIu64
                    ": '%.40s' in column '%s' is not a plain number of 0 or more",
                    row->path, slide_csv_line(row->csv), text, column);
}

char *row_size(const PlotRow *row) {
    const uint64_t rows = g_ascii_strtoull(row_text(row, "rows"), NULL, 10);
    const uint64_t cols = g_ascii_strtoull(row_text(row, "cols"), NULL, 10);
    return rows && cols ? g_strdup_printf("%" PRIu64 "×%" PRIu64, rows, cols) : g_strdup("");
}

bool read_rows(char **paths, const char *const *columns,
               bool (*func)(const PlotRow *row, void *data), void *data) {
    for (; *paths; paths++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(SlideCsv) csv = slide_csv_open(*paths, columns[0], &error);
        for (const char *const *column = columns; csv && *column; column++)
            if (slide_csv_column(csv, *column) < 0)
                return complain(EXIT_BAD_INPUT, "%s: has no column '%s'", *paths, *column);
        const PlotRow row = {*paths, csv};
        while (csv && slide_csv_next(csv, &error))
            if (!func(&row, data))
                return false;
        if (error)
            return complain_about(*paths, error);
    }
    return true;
}
