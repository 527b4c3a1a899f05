/* Every option, declared once for the command line, experiment files and help. */
#pragma once

#include "cli/plugins.h"
#include "cli/values.h"

typedef enum {
    OPT_END, /* ends a list */
    OPT_SIZE,
    OPT_GOAL,
    OPT_GOAL_FILE,
    OPT_LAYOUT,
    OPT_ALGORITHM,
    OPT_HEURISTIC,
    OPT_PARTITION,
    OPT_PRUNE,
    OPT_ORDER,
    OPT_WEIGHT,
    OPT_WIDTH,
    OPT_FINISH_ITERATION,
    OPT_PARAM,
    OPT_PLUGIN,
    OPT_ALL,
    OPT_COUNT_SOLUTIONS,
    OPT_ITERATIONS,
    OPT_TRACE,
    OPT_FORMAT,
    OPT_NOTATION,
    OPT_SHOW,
    OPT_MOVES_FILE,
    OPT_SOLVE,
    OPT_ANIMATE,
    OPT_INSTANCES,
    OPT_COUNT,
    OPT_SEED,
    OPT_WALK,
    OPT_DEPTH,
    OPT_DISTINCT,
    OPT_COST,
    OPT_TILE_COSTS,
    OPT_MAX_DEPTH,
    OPT_DEEPEST,
    OPT_GRAPH,
    OPT_WORK_DIR,
    OPT_CHECKPOINT_EVERY,
    OPT_CATALOGUE,
    OPT_STATISTIC,
    OPT_FROM,
    OPT_CHANNELS,
    OPT_GAME_WIDTH,
    OPT_FULL,
    OPT_DATA,
    OPT_OUT,
    OPT_REPETITIONS,
    OPT_JOBS,
    OPT_SHARD,
    OPT_RETRY,
    OPT_REDO,
    OPT_DRY_RUN,
    OPT_SOLVERS,
    OPT_SETS,
    OPT_BASELINE,
    OPT_MEASURE,
    OPT_X,
    OPT_Y,
    OPT_KEY,
    OPT_TITLE,
    OPT_LOG,
    OPT_SHARE,
    OPT_THREADS,
    OPT_TIME_LIMIT,
    OPT_NODE_LIMIT,
    OPT_MEMORY_LIMIT,
    OPT_PROGRESS,
    OPT_HELP,
    OPTIONS,
} OptionId;

/* The names and stored settings of solvers list their keys in this order, so it must not change. */
#define SEARCH_OPTIONS                                                                            \
    OPT_ALGORITHM, OPT_HEURISTIC, OPT_PARTITION, OPT_COST, OPT_TILE_COSTS, OPT_WEIGHT, OPT_WIDTH, \
        OPT_PRUNE, OPT_ORDER, OPT_FINISH_ITERATION, OPT_PARAM, OPT_PLUGIN
#define PUZZLE_OPTIONS OPT_SIZE, OPT_GOAL, OPT_GOAL_FILE
#define LIMIT_OPTIONS OPT_THREADS, OPT_TIME_LIMIT, OPT_NODE_LIMIT, OPT_MEMORY_LIMIT
#define GENERATOR_OPTIONS OPT_COUNT, OPT_SEED, OPT_WALK, OPT_DEPTH, OPT_DISTINCT

typedef enum { FORMAT_TEXT, FORMAT_CSV, FORMAT_LENGTH, FORMAT_JSONL } Format;

typedef enum {
    STATISTIC_DEPTHS,
    STATISTIC_BLANK,
    STATISTIC_HEURISTIC,
    STATISTIC_SOLUTIONS,
    STATISTIC_SUMMARY,
} Statistic;

/* The columns that plots and reports take as a measure of effort. */
typedef enum {
    MEASURE_GENERATED,
    MEASURE_EXPANDED,
    MEASURE_SECONDS,
    MEASURE_MEMORY,
    MEASURE_COUNTER, /* any other column that --measure names */
    MEASURES,
    STANDARD_MEASURES = MEASURE_COUNTER,
} Measure;

typedef struct {
    const char *name, *text;
} GivenParameter;

/* What the user gave. Parameters are in `parameters` even if they came by an alias such as
 * --weight; parameters.h reads them. */
typedef struct {
    Value of[OPTIONS];
    GivenParameter parameters[4 * SLIDE_MAX_PARAMETERS]; /* more than any one solver can take */
    uint32_t parameter_count;
} Settings;

extern const Option all_options[OPTIONS];

/* Checks and stores the value of an option that sets no parameter. The text must outlive the
 * settings. */
bool settings_set(Settings *settings, OptionId id, const char *text, GError **error);

/* The value in one spelling for each meaning. Free it with g_free(). */
char *canonical_text(OptionId id, const Value *value);

static inline bool is_set(const Settings *settings, OptionId id) {
    return settings->of[id].text != NULL;
}

static inline uint64_t number_or(const Settings *settings, OptionId id, uint64_t fallback) {
    return is_set(settings, id) ? settings->of[id].number : fallback;
}

static inline const SlideInfo *algorithm_setting(const Settings *settings) {
    return slide_registry_algorithm(registry(), number_or(settings, OPT_ALGORITHM, 0));
}

/* The heuristic that was named, or else the first of the registry, which is Manhattan distance. */
static inline const SlideInfo *heuristic_setting(const Settings *settings) {
    return slide_registry_heuristic(registry(), number_or(settings, OPT_HEURISTIC, 0));
}

static inline SlideCost cost_setting(const Settings *settings) {
    return (SlideCost)number_or(settings, OPT_TILE_COSTS,
                                number_or(settings, OPT_COST, SLIDE_COST_UNIT));
}

/* Fails if the settings have both --cost and --tile-costs. */
bool check_one_cost(const Settings *settings, GError **error);

/* The option of that name in a list, or OPT_END. */
OptionId option_named(const OptionId *list, const char *name);

/* The name in a list that `name` was probably meant to be, or NULL. */
const char *nearest_option(const OptionId *list, const char *name);
