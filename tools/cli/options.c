#include "cli/options.h"
#include "cli/messages.h"

#include "cli/numbers.h"
#include "cli/spelling.h"

#include <string.h>

static const char *algorithm_name(size_t index) {
    const SlideInfo *info = slide_registry_algorithm(registry(), index);
    return info ? info->name : NULL;
}

static const char *heuristic_name(size_t index) {
    const SlideInfo *info = slide_registry_heuristic(registry(), index);
    return info ? info->name : NULL;
}

static const char *notation_name(size_t index) {
    return slide_notation_name((SlideNotation)index);
}

static const char *format_name(size_t index) {
    static const char *const names[] = {[FORMAT_TEXT] = "text",
                                        [FORMAT_CSV] = "csv",
                                        [FORMAT_LENGTH] = "length",
                                        [FORMAT_JSONL] = "jsonl",
                                        NULL};
    return names[index];
}

static const char *cost_name(size_t index) {
    return slide_cost_name((SlideCost)index);
}

static const char *statistic_name(size_t index) {
    static const char *const names[] = {
        [STATISTIC_DEPTHS] = "depths",       [STATISTIC_BLANK] = "blank",
        [STATISTIC_HEURISTIC] = "heuristic", [STATISTIC_SOLUTIONS] = "solutions",
        [STATISTIC_SUMMARY] = "summary",     NULL};
    return names[index];
}

static const char *measure_name(size_t index) {
    static const char *const names[] = {[MEASURE_GENERATED] = "generated",
                                        [MEASURE_EXPANDED] = "expanded",
                                        [MEASURE_SECONDS] = "seconds",
                                        [MEASURE_MEMORY] = "peak_bytes",
                                        NULL};
    return names[index];
}

#define TEXT NULL, NULL, 0, 0
/* An alias has the help and the checks of its parameter; see parameters.h. */
#define AS_DECLARED NULL, TEXT
#define PARSED(function) function, NULL, 0, 0
#define CHOICE(names) parse_choice, names, 0, 0
#define PARSED_OR_LISTED(function, names) function, names, 0, 0
#define NUMBER(least, most) parse_number, NULL, least, most
#define RANGE(least, most) parse_range, NULL, least, most
#define NUMBER_OR_ALL(least, most) parse_number_or_all, NULL, least, most

const Option all_options[OPTIONS] = {
    [OPT_SIZE] = {"size", "RxC", "rows by columns", PARSED(parse_size)},
    [OPT_GOAL] = {"goal", "GOAL", "last (default), first, snail, or a board", PARSED(parse_goal)},
    [OPT_GOAL_FILE] = {"goal-file", "FILE", "read the goal from a file", PARSED(parse_goal_file)},
    [OPT_LAYOUT] = {"layout", "NAME", "how to read the input, if it is in doubt",
                    CHOICE(slide_layout_name)},
    [OPT_ALGORITHM] = {"algorithm", "NAME", "how to search (default auto)", CHOICE(algorithm_name)},
    [OPT_HEURISTIC] = {"heuristic", "NAME", "the estimate that guides it", CHOICE(heuristic_name)},
    [OPT_PARTITION] = {"partition", "PATTERNS", AS_DECLARED},
    [OPT_PRUNE] = {"prune", "NAME", AS_DECLARED},
    [OPT_ORDER] = {"order", "MOVES", "the order in which the blank tries moves (default ULRD)",
                   PARSED(parse_order)},
    [OPT_WEIGHT] = {"weight", "W", AS_DECLARED},
    [OPT_WIDTH] = {"width", "N", AS_DECLARED},
    [OPT_FINISH_ITERATION] = {"finish-iteration", NULL, AS_DECLARED},
    [OPT_PARAM] = {"param", "NAME=VALUE",
                   "set a parameter; may be repeated. slidekit list describes them", TEXT},
    [OPT_PLUGIN] = {"plugin", "FILE", "load your own heuristics or algorithms; may be repeated",
                    PARSED(parse_plugin)},
    [OPT_ALL] = {"all", NULL, "give every optimal solution, in move order", TEXT},
    [OPT_COUNT_SOLUTIONS] = {"count-solutions", NULL, "count the optimal solutions", TEXT},
    [OPT_ITERATIONS] = {"iterations", "FILE", "write a row of CSV for each iteration of IDA*",
                        TEXT},
    [OPT_TRACE] = {"trace", "FILE",
                   "write a row of CSV whenever the lower bound or the solution improves", TEXT},
    [OPT_FORMAT] = {"format", "NAME", "of the output", CHOICE(format_name)},
    [OPT_NOTATION] = {"notation", "NAME", "what moves name (default blank)", CHOICE(notation_name)},
    [OPT_SHOW] = {"show", NULL, "draw the board after each move", TEXT},
    [OPT_MOVES_FILE] = {"moves-file", "FILE", "read the moves from a file, or - for standard input",
                        TEXT},
    [OPT_SOLVE] = {"solve", NULL, "find a solution, and draw its moves", TEXT},
    [OPT_ANIMATE] = {"animate", NULL, "play the moves, or else a solution, in a web browser", TEXT},
    [OPT_INSTANCES] = {"instances", "FILE", "a file of boards; may be repeated", TEXT},
    [OPT_COUNT] = {"count", "N|all", "how many boards (default 1)", NUMBER_OR_ALL(0, UINT64_MAX)},
    [OPT_SEED] = {"seed", "N", "of the random numbers (default 1)", NUMBER(0, UINT64_MAX)},
    [OPT_WALK] = {"walk", "N|A-B", "make N random moves from the goal, or from A to B of them",
                  RANGE(0, 1000000000)},
    [OPT_DEPTH] = {"depth", "D|all", "boards exactly D moves from the goal, or at each distance",
                   NUMBER_OR_ALL(0, UINT32_MAX)},
    [OPT_DISTINCT] = {"distinct", NULL, "repeat no board", PARSED(parse_flag)},
    [OPT_COST] = {"cost", "MODEL", "what a move costs (default unit)", CHOICE(cost_name)},
    [OPT_TILE_COSTS] = {"tile-costs", "COSTS",
                        "what a move of tile 1, 2, ... costs, as in \"3 1 4 1 5\"",
                        PARSED(parse_tile_costs)},
    [OPT_MAX_DEPTH] = {"max-depth", "D", "stop after this layer; for spaces too large to hold",
                       NUMBER(0, 1000000)},
    [OPT_DEEPEST] = {"deepest", "FILE", "write the boards of the last layer", TEXT},
    [OPT_GRAPH] = {"graph", "FILE.dot", "write the states and moves for Graphviz", TEXT},
    [OPT_WORK_DIR] = {"work-dir", "DIR", "keep a checkpoint of each board there", TEXT},
    [OPT_CHECKPOINT_EVERY] = {"checkpoint-every", "S",
                              "the seconds of search between checkpoints (default 20)",
                              PARSED(parse_seconds)},
    [OPT_CATALOGUE] = {"catalogue", NULL, "also those that auto chooses among for hard boards",
                       TEXT},
    [OPT_STATISTIC] = {"statistic", "NAME", "the figures to write (default depths)",
                       CHOICE(statistic_name)},
    [OPT_FROM] = {"from", "FILE", "a network to go on from, of this size or smaller", TEXT},
    [OPT_CHANNELS] = {"channels", "N", "of the network: a multiple of 32 (default 128)",
                      NUMBER(32, 256)},
    [OPT_GAME_WIDTH] = {"game-width", "N", "of the beam that plays (default 96)", NUMBER(2, 65536)},
    [OPT_FULL] = {"full", NULL, "the long checks too", TEXT},
    [OPT_DATA] = {"data", "DIR", "the known answers, in place of the installed ones", TEXT},
    [OPT_OUT] = {"out", "PATH", "where to write", TEXT},
    [OPT_REPETITIONS] = {"repetitions", "N", "runs of each solver on each board (default 1)",
                         NUMBER(1, 10000)},
    [OPT_JOBS] = {"jobs", "N", "worker processes (default: as many as CPUs and memory allow)",
                  NUMBER(1, SLIDE_MAX_THREADS)},
    [OPT_SHARD] = {"shard", "I/N", "only every Nth board, starting with the Ith",
                   PARSED(parse_shard)},
    [OPT_RETRY] = {"retry", NULL,
                   "do again the rows that failed, or stopped at a limit that is now higher", TEXT},
    [OPT_REDO] = {"redo", "SOLVER", "drop that solver's rows and do them again; may be repeated",
                  TEXT},
    [OPT_SOLVERS] = {"solvers", "GLOB", "only these solvers, as in 'astar*'; may be repeated",
                     TEXT},
    [OPT_SETS] = {"sets", "GLOB", "only these sets; may be repeated", TEXT},
    [OPT_BASELINE] = {"baseline", "SOLVER",
                      "to pair the others with (default: the one that solved most)", TEXT},
    [OPT_DRY_RUN] = {"dry-run", NULL, "list the work, and do none", TEXT},
    [OPT_MEASURE] = {"measure", "COLUMN", "of effort; the column of a counter, or one of",
                     PARSED_OR_LISTED(parse_choice_or_other, measure_name)},
    [OPT_X] = {"x", "SOLVER", "for scatter (default: the first)", TEXT},
    [OPT_Y] = {"y", "SOLVER", "for scatter (default: up to nine others)", TEXT},
    [OPT_KEY] = {"key", "NAME", "for sweep and quality (default: the first that was swept)", TEXT},
    [OPT_TITLE] = {"title", "TEXT", "a heading", TEXT},
    [OPT_LOG] = {"log", NULL, "a logarithmic scale for the counts", TEXT},
    [OPT_SHARE] = {"share", NULL, "for depths: each layer as a share of its space", TEXT},
    [OPT_THREADS] = {"threads", "N", "default: the CPUs available", NUMBER(1, SLIDE_MAX_THREADS)},
    [OPT_TIME_LIMIT] = {"time-limit", "SECONDS", "of search, for each board",
                        PARSED(parse_seconds)},
    [OPT_NODE_LIMIT] = {"node-limit", "N", "nodes generated, for each board",
                        NUMBER(1, UINT64_MAX)},
    [OPT_MEMORY_LIMIT] = {"memory-limit", "512M|4G", "default: four fifths of what is available",
                          PARSED(parse_bytes)},
    [OPT_PROGRESS] = {"progress", NULL, "show progress even when not on a terminal", TEXT},
    [OPT_HELP] = {"help", NULL, "show this help", TEXT},
};

bool check_one_cost(const Settings *settings, GError **error) {
    return !is_set(settings, OPT_COST) || !is_set(settings, OPT_TILE_COSTS) ||
           reject(error, "the cost model is given twice; keep cost or tile-costs");
}

bool settings_set(Settings *settings, OptionId id, const char *text, GError **error) {
    const Option *option = &all_options[id];
    if ((id == OPT_GOAL && is_set(settings, OPT_GOAL_FILE)) ||
        (id == OPT_GOAL_FILE && is_set(settings, OPT_GOAL)))
        return reject(error, "the goal is given twice; keep --goal or --goal-file");
    Value value = {.text = text};
    if (option->parse && !option->parse(option, &value, error))
        return false;
    settings->of[id] = value;
    return check_one_cost(settings, error);
}

char *canonical_text(OptionId id, const Value *value) {
    const Option *option = &all_options[id];
    if (option->choice)
        return g_strdup(option->choice(value->number));
    if (option->parse == parse_seconds)
        return g_strdup(as_decimal(value->amount).text);
    if (option->parse == parse_size)
        return g_strdup_printf("%ux%u", value->size.rows, value->size.cols);
    if (option->parse == parse_tile_costs)
        return g_strdup(slide_cost_name((SlideCost)value->number));
    if (option->parse == parse_flag)
        return g_strdup(value->number ? "true" : "false");
    if (option->parse == parse_range && value->last > value->number)
        return g_strconcat(in_digits(value->number).text, "-", in_digits(value->last).text, NULL);
    if (option->parse == parse_order)
        return g_ascii_strup(value->text, -1);
    if (option->parse == parse_bytes && value->number % (1 << 20) == 0)
        return g_strconcat(in_digits(value->number >> 20).text, "M", NULL);
    if (option->parse == parse_bytes || (option->most > 0 && !value->all))
        return g_strdup(in_digits(value->number).text);
    return g_utf8_make_valid(value->text, -1);
}

OptionId option_named(const OptionId *list, const char *name) {
    while (*list != OPT_END && strcmp(all_options[*list].name, name) != 0)
        list++;
    return *list;
}

const char *nearest_option(const OptionId *list, const char *name) {
    for (; *list != OPT_END; list++)
        if (is_near(name, all_options[*list].name))
            return all_options[*list].name;
    return NULL;
}
