#include "boards/instance.h"
#include "cli/control.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "commands/commands.h"

#include <inttypes.h>

static void print_layer(const SlideLayer *layer, void *data) {
    const SlideSize *size = data;
    output_printf(standard_output(), "%s%u,%" PRIu64 ",%u,%u\n",
                  layer->depth == 0 ? "depth,states,rows,cols\n" : "", layer->depth, layer->states,
                  size->rows, size->cols);
}

static void run(const Settings *settings, char **operands G_GNUC_UNUSED) {
    g_autoptr(SlidePuzzle) puzzle = puzzle_from_settings(settings);
    if (!puzzle)
        return;
    g_autoptr(SlideControl) control = control_from_settings(settings);
    g_autoptr(GError) error = NULL;
    SlideSize size = slide_puzzle_size(puzzle);
    const SlideStatus status = slide_enumerate(puzzle, control, print_layer, &size, &error);
    if (status != SLIDE_STATUS_SOLVED)
        complain(exit_status_for(status), "%s", error ? error->message : describe_stop(status));
}

const Command enumerate_command = {
    .name = "enumerate",
    .operands = "",
    .summary = "Count the states at each distance from the goal, as CSV",
    .example = "slidekit enumerate --size 3x3",
    .options = (const OptionId[]){OPT_SIZE, OPT_GOAL, OPT_THREADS, OPT_TIME_LIMIT, OPT_MEMORY_LIMIT,
                                  OPT_PROGRESS, OPT_END},
    .run = run,
};
