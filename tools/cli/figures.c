#include "cli/figures.h"

#include <glib.h>
#include <math.h>
#include <string.h>

Figures with_commas(uint64_t number) {
    const Figures digits = in_digits(number);
    const size_t count = strlen(digits.text);
    Figures figures = {{0}};
    char *to = figures.text;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0)
            *to++ = ',';
        *to++ = digits.text[i];
    }
    return figures;
}

Figures as_bytes(uint64_t bytes) {
    static const char units[] = "KMGTPE";
    double value = (double)bytes / 1024;
    size_t unit = 0;
    for (; value >= 1000; unit++)
        value /= 1024;
    Figures figures;
    g_snprintf(figures.text, sizeof figures.text, "%.3g %cB", value, units[unit]);
    return figures;
}

Figures in_digits(uint64_t number) {
    Figures figures = {{0}};
    size_t count = 1;
    for (uint64_t rest = number / 10; rest > 0; rest /= 10)
        count++;
    for (; count > 0; number /= 10)
        figures.text[--count] = (char)('0' + number % 10);
    return figures;
}

Figures as_decimal(double number) {
    if (number >= 0 && number < 0x1p53 && number == floor(number))
        return in_digits((uint64_t)number);
    Figures figures;
    g_ascii_formatd(figures.text, sizeof figures.text, number < 0x1p53 ? "%.9f" : "%.17g", number);
    if (!(number < 0x1p53))
        return figures;
    char *end = figures.text + strlen(figures.text) - 1;
    while (*end == '0')
        end--;
    end[*end != '.'] = '\0';
    return figures;
}
