#include "cli/messages.h"
#include "commands/commands.h"
#include "plots/gnuplot.h"
#include "plots/input.h"

#include <string.h>

static const PlotKind *const kinds[] = {&depths_plot,    &ratio_plot, &sizes_plot,
                                        &heuristic_plot, &blank_plot, &effort_plot};

static const char *kind_name(size_t index) {
    return index < G_N_ELEMENTS(kinds) ? kinds[index]->name : NULL;
}

/* NULL after a complaint. */
static const PlotKind *find_kind(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (strcmp(kinds[i]->name, name) == 0)
            return kinds[i];
    g_autofree char *choices = list_choices(kind_name);
    complain(EXIT_BAD_INPUT, "there is no plot '%.40s'; choose from %s", name, choices);
    return NULL;
}

static void run(const Settings *settings, char **operands) {
    const char *out = settings->of[OPT_OUT].text;
    if (!operands[0] || !operands[1] || !out) {
        complain(EXIT_BAD_INPUT, "plot needs a kind, a CSV file and --out FILE, as in: %s",
                 plot_command.example);
        return;
    }
    const PlotKind *kind = find_kind(operands[0]);
    if (!kind || !check_picture_name(out))
        return;

    g_autoptr(Figure) figure = figure_new();
    figure->title = g_strdup(settings->of[OPT_TITLE].text);
    figure->x_label = kind->x_label;
    figure->y_label = kind->y_label;
    figure->logarithmic = kind->logarithmic || is_set(settings, OPT_LOG);
    if (!kind->gather(figure, operands + 1))
        return;
    if (figure->series->len == 0)
        complain(EXIT_BAD_INPUT, "%s has no rows to plot", operands[1]);
    else
        draw_figure(figure, kind->script, out);
}

const Command plot_command = {
    .name = "plot",
    .operands = "KIND CSV... --out FILE",
    .summary = "Draw a picture with gnuplot: .png, .svg or .pdf",
    .details =
        "Its script and data are left beside it, as FILE.gp and FILE.tsv.\n\n"
        "Kinds:\n"
        "  depths     states at each distance, from enumerate\n"
        "  ratio      each layer over the one before, from enumerate\n"
        "  sizes      radius and mean distance of each size, from enumerate\n"
        "  heuristic  a heuristic against the distance, from enumerate --statistic heuristic\n"
        "  blank      distance by the blank's cell, from enumerate --statistic blank\n"
        "  effort     nodes generated against solution length, from run or solve\n",
    .example = "slidekit plot depths 3x3.csv --out depths.png",
    .options = (const OptionId[]){OPT_OUT, OPT_TITLE, OPT_LOG, OPT_END},
    .run = run,
};
