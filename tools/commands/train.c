#include "cli/control.h"
#include "cli/messages.h"
#include "cli/numbers.h"
#include "commands/commands.h"

static void show_training(const SlideProgress *progress, void *control) {
    on_progress_quietly(progress, control);
    if (!is_progress_due())
        return;
    g_autofree char *line =
        g_strdup_printf("training, %.0f s, %s nodes, mean solution %u moves", progress->seconds,
                        with_commas(progress->nodes).text, progress->depth);
    show_progress(line);
}

static bool check_request(const Settings *settings) {
    if (!is_set(settings, OPT_SIZE))
        return complain(EXIT_BAD_INPUT, "train needs --size, as in: %s", train_command.example);
    return is_set(settings, OPT_TIME_LIMIT) || is_set(settings, OPT_NODE_LIMIT) ||
           complain(EXIT_BAD_INPUT, "train needs --time-limit or --node-limit, as in: %s",
                    train_command.example);
}

static void run(const Settings *settings, char **operands G_GNUC_UNUSED) {
    if (!check_request(settings))
        return;
    const SlideTraining training = {.size = sizeof training,
                                    .board_size = settings->of[OPT_SIZE].size,
                                    .seed = number_or(settings, OPT_SEED, 1),
                                    .channels = (uint32_t)number_or(settings, OPT_CHANNELS, 0),
                                    .width = (uint32_t)number_or(settings, OPT_GAME_WIDTH, 0),
                                    .from = settings->of[OPT_FROM].text,
                                    .out = settings->of[OPT_OUT].text};
    g_autoptr(SlideControl) control = control_from_settings(settings);
    if (is_progress_wanted(settings))
        slide_control_set_progress(control, show_training, control);
    g_autoptr(GError) error = NULL;
    const SlideStatus status = slide_train(&training, control, &error);
    if (error || (status != SLIDE_STATUS_SOLVED && !interrupted()))
        complain(exit_status_for(status), "%s", error ? error->message : describe_stop(status));
}

const Command train_command = {
    .name = "train",
    .operands = "",
    .summary = "Train a network for the learned heuristic",
    .details = "Without --out, the network goes into the cache, where solve finds it and the next\n"
               "training goes on from it. Ctrl-C saves it as it is.\n",
    .example = "slidekit train --size 4x9 --time-limit 300",
    .options = (const OptionId[]){OPT_SIZE, OPT_SEED, OPT_FROM, OPT_CHANNELS, OPT_GAME_WIDTH,
                                  OPT_OUT, LIMIT_OPTIONS, OPT_PROGRESS, OPT_END},
    .own_help = (const OwnHelp[]){{OPT_TIME_LIMIT, "for the whole training"},
                                  {OPT_NODE_LIMIT, "nodes generated, in the whole training"},
                                  {OPT_END, NULL}},
    .run = run,
};
