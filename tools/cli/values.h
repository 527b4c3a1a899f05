/* The kinds of value that options take. */
#pragma once

#include <slidekit/slidekit.h>

/* A shard holds the instances whose position, divided by `count`, leaves `remainder`. */
typedef struct {
    uint32_t remainder, count;
} Shard;

typedef struct {
    const char *text;        /* as given, and not owned; NULL if it was not */
    const char *const *each; /* every text of an option that may be repeated, and then NULL */
    bool all;                /* the word "all", where that may stand for a number */
    uint64_t number;         /* a count, bytes, a SlideCost, or the index of a choice */
    uint64_t last;           /* of a range that begins at `number` */
    double amount;           /* seconds */
    SlideSize size;
    const char *goal; /* a goal's name or tiles */
    Shard shard;
} Value;

typedef struct Option Option;

/* Checks `value->text`, and fills in what it means. */
typedef bool Parse(const Option *option, Value *value, GError **error);

struct Option {
    const char *name;
    const char *argument; /* NULL for a flag */
    const char *help;
    Parse *parse;                        /* NULL for any text */
    const char *(*choice)(size_t index); /* NULL past the last */
    uint64_t least, most;
};

Parse parse_bytes, parse_choice, parse_choice_or_other, parse_flag, parse_goal, parse_goal_file,
    parse_number, parse_number_or_all, parse_order, parse_plugin, parse_range, parse_seconds,
    parse_shard, parse_size, parse_tile_costs;

/* The choices, separated by commas. Free the text with g_free(). */
char *list_choices(const char *(*choice)(size_t index));
