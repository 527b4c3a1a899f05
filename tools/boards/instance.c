#include "boards/instance.h"

#include "cli/messages.h"

uint64_t next_puzzle_serial(void) {
    static uint64_t serial = 0;
    return ++serial;
}

SlidePuzzle *puzzle_from_settings(const Settings *settings) {
    g_autoptr(GError) error = NULL;
    SlidePuzzle *puzzle =
        slide_puzzle_parse(size_setting(settings), goal_setting(settings), &error);
    if (!puzzle)
        complain_about(error->code == SLIDE_ERROR_AMBIGUOUS ? NULL : "--goal", error);
    return puzzle;
}

void suggest_other_goals(const Instance *instance) {
    static bool said = false;
    if (said || instance->goal_in_input)
        return;
    g_autoptr(GString) goals = g_string_new(NULL);
    for (SlideGoal goal = SLIDE_GOAL_LAST; slide_goal_name(goal); goal++) {
        g_autoptr(SlidePuzzle) other =
            slide_puzzle_new(slide_puzzle_size(instance->puzzle), goal, NULL);
        if (slide_is_solvable(other, instance->tiles))
            g_string_append_printf(goals, "%s--goal %s", goals->len ? " or " : "",
                                   slide_goal_name(goal));
    }
    said = goals->len > 0;
    if (said)
        say("board %s is unsolvable for this goal, but solvable with %s", instance->id, goals->str);
}
