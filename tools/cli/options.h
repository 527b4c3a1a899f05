/* Every option, declared once for the command line, experiment files and help. */
#pragma once

#include "cli/plugins.h"

typedef enum {
    OPT_END, /* ends a list */
    OPT_SIZE,
    OPT_GOAL,
    OPT_LAYOUT,
    OPT_ALGORITHM,
    OPT_HEURISTIC,
    OPT_PARTITION,
    OPT_PRUNE,
    OPT_ORDER,
    OPT_WEIGHT,
    OPT_WIDTH,
    OPT_FINISH_ITERATION,
    OPT_PLUGIN,
    OPT_ALL,
    OPT_COUNT_SOLUTIONS,
    OPT_ITERATIONS,
    OPT_FORMAT,
    OPT_NOTATION,
    OPT_SHOW,
    OPT_MOVES_FILE,
    OPT_INSTANCES,
    OPT_COUNT,
    OPT_SEED,
    OPT_WALK,
    OPT_DEPTH,
    OPT_COST,
    OPT_MAX_DEPTH,
    OPT_DEEPEST,
    OPT_WORK_DIR,
    OPT_STATISTIC,
    OPT_FULL,
    OPT_DATA,
    OPT_OUT,
    OPT_REPETITIONS,
    OPT_JOBS,
    OPT_SHARD,
    OPT_RETRY,
    OPT_DRY_RUN,
    OPT_MEASURE,
    OPT_X,
    OPT_Y,
    OPT_KEY,
    OPT_TITLE,
    OPT_LOG,
    OPT_THREADS,
    OPT_TIME_LIMIT,
    OPT_NODE_LIMIT,
    OPT_MEMORY_LIMIT,
    OPT_PROGRESS,
    OPT_HELP,
    OPTIONS,
} OptionId;

#define SEARCH_OPTIONS                                                                       \
    OPT_ALGORITHM, OPT_HEURISTIC, OPT_PARTITION, OPT_COST, OPT_WEIGHT, OPT_WIDTH, OPT_PRUNE, \
        OPT_ORDER, OPT_FINISH_ITERATION, OPT_PLUGIN
#define LIMIT_OPTIONS OPT_THREADS, OPT_TIME_LIMIT, OPT_NODE_LIMIT, OPT_MEMORY_LIMIT
#define GENERATOR_OPTIONS OPT_COUNT, OPT_SEED, OPT_WALK, OPT_DEPTH

#define COST_MODELS (SLIDE_COST_SQRT + 1)

typedef enum { FORMAT_TEXT, FORMAT_CSV, FORMAT_LENGTH } Format;

typedef enum {
    STATISTIC_DEPTHS,
    STATISTIC_BLANK,
    STATISTIC_HEURISTIC,
    STATISTIC_SOLUTIONS,
    STATISTIC_SUMMARY,
} Statistic;

typedef enum {
    MEASURE_GENERATED,
    MEASURE_EXPANDED,
    MEASURE_SECONDS,
    MEASURE_MEMORY,
    MEASURES
} Measure;

/* The instances whose position leaves this remainder. */
typedef struct {
    uint32_t remainder, count;
} Shard;

typedef struct {
    const char *text; /* as given, and not owned; NULL if it was not */
    bool all;         /* the word "all", where that may stand for a number */
    uint64_t number;  /* a count, bytes, or the index of a choice */
    double amount;    /* seconds, or a weight */
    SlideSize size;
    Shard shard;
} Value;

typedef struct {
    Value of[OPTIONS];
} Settings;

typedef struct Option Option;
struct Option {
    const char *name;
    const char *argument; /* NULL for a flag */
    const char *help;
    bool (*parse)(const Option *option, Value *value, GError **error); /* NULL for any text */
    const char *(*choice)(size_t index);                               /* NULL past the last */
    uint64_t least, most;
};

extern const Option option_table[OPTIONS];

/* Checks and stores a value, which must outlive the settings. */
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

/* The named one, or else Manhattan distance. */
static inline const SlideInfo *heuristic_setting(const Settings *settings) {
    return slide_registry_heuristic(registry(), number_or(settings, OPT_HEURISTIC, 0));
}

static inline SlideCost cost_setting(const Settings *settings) {
    return (SlideCost)number_or(settings, OPT_COST, SLIDE_COST_UNIT);
}

/* The option of that name in a list, or OPT_END. */
OptionId option_named(const OptionId *list, const char *name);

/* The name in a list that `name` was probably meant to be, or NULL. */
const char *nearest_option(const OptionId *list, const char *name);

/* Whether two words differ by no more than a slip of the fingers. */
bool is_near(const char *typed, const char *name);

/* The choices, separated by commas. Free the text with g_free(). */
char *list_choices(const char *(*choice)(size_t index));
