#include "io/layouts.h"

#include "base/error.h"
#include "board/state.h"

enum {
    RUNS = SLIDE_READ_RUNS,
    ID = SLIDE_READ_ID,
    ANSWERS = SLIDE_READ_ANSWERS,
    HOLES = SLIDE_READ_HOLES,
    LONE = SLIDE_READ_LONE,
    PAIR = SLIDE_READ_LONE | SLIDE_READ_PAIR,
    PAIRS = SLIDE_READ_LONE | SLIDE_READ_PAIRS,
    SPACED = SLIDE_READ_SPACED,
};

/* Of readings that are equally good and agree, the first wins. */
static const struct {
    const char *name;
    const SlideLayoutKind *layout;
    uint32_t variants[11]; /* of flags; a 0 after the first ends them */
    bool on_request;
} layouts[] = {
    {"table", &slide_layout_table, {0, RUNS}, false},
    {"line", &slide_layout_line, {0, RUNS, HOLES}, false},
    {"grid",
     &slide_layout_grid,
     {0, LONE, PAIR, PAIRS, SPACED, LONE | SPACED, PAIR | SPACED, RUNS, RUNS | PAIR, RUNS | SPACED,
      ID},
     false},
    {"id-line",
     &slide_layout_line,
     {ID, ID | ANSWERS, ID | RUNS, ID | ANSWERS | RUNS, ID | HOLES, ID | ANSWERS | HOLES},
     false},
    {"line-answers", &slide_layout_line, {ANSWERS, ANSWERS | RUNS, ANSWERS | HOLES}, false},
    {"list-of-rows", &slide_layout_list, {0}, false},
    {"list-of-boards", &slide_layout_list, {SLIDE_READ_FLAT_LISTS}, false},
    {"burns-positions", &slide_layout_burns, {SLIDE_READ_POSITIONS}, false},
    {"burns-tiles", &slide_layout_burns, {0}, true},
};

typedef struct {
    SlideReading reading;
    int64_t points;
    uint32_t boards, good, lacking_size;
    uint64_t digest; /* of the good boards */
} Score;

const char *slide_layout_name(size_t index) {
    return index < G_N_ELEMENTS(layouts) ? layouts[index].name : NULL;
}

const char *slide_layout_find(const char *name, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        if (g_ascii_strcasecmp(name, layouts[i].name) == 0)
            return layouts[i].name;
        g_string_append_printf(known, "%s%s", i ? ", " : "", layouts[i].name);
    }
    g_autofree char *shown = slide_excerpt(name, strlen(name));
    slide_fail(error, SLIDE_ERROR_INVALID, "there is no layout '%s'; choose from %s", shown,
               known->str);
    return NULL;
}

static void add_up(Score *score, SlideParser *parser) {
    for (uint32_t i = 0; i < parser->done; i++) {
        const SlideDraft *draft = parser->drafts->pdata[i];
        score->points += MAX(draft->points, 0);
        score->boards++;
        score->lacking_size += draft->lacks_size;
        if (draft->faulty)
            continue;
        score->good++;
        score->digest = slide_hash_word(score->digest, draft->size.cols);
        for (uint32_t cell = 0; cell < draft->tiles.count; cell++)
            score->digest = slide_hash_word(score->digest, draft->tiles.at[cell]);
    }
    slide_parser_recycle(parser);
}

static Score try_reading(SlideReading reading, const SlideLine *lines, size_t count,
                         SlideSize wanted) {
    Score score = {.reading = reading};
    SlideParser parser;
    slide_parser_init(&parser, reading.layout, reading.flags, wanted);
    parser.trial = true;
    for (size_t i = 0; i < count; i++) {
        reading.layout->feed(&parser, &lines[i]);
        add_up(&score, &parser);
    }
    slide_parser_finish(&parser, NULL);
    add_up(&score, &parser);
    slide_parser_clear(&parser);
    return score;
}

static int compare(const Score *a, const Score *b) {
    if (a->points != b->points)
        return a->points > b->points ? 1 : -1;
    if (a->good != b->good)
        return a->good > b->good ? 1 : -1;
    return (a->boards > 0) - (b->boards > 0);
}

/* Variants that cannot apply need no trial, which on a huge board takes long. */
static uint32_t flags_ruled_out(const SlideLine *lines, size_t count) {
    uint32_t flags = LONE | SPACED;
    for (size_t i = 0; i < count; i++) {
        if (lines[i].count == 0)
            flags &= ~(uint32_t)SPACED;
        else if (lines[i].count <= 3)
            flags &= ~(uint32_t)LONE;
        else if (lines[i].count > 4096)
            flags |= RUNS | HOLES;
    }
    return flags;
}

bool slide_choose_reading(const SlideLine *lines, size_t count, const char *name, SlideSize wanted,
                          SlideChoice *choice, GError **error) {
    Score best = {.points = -1};
    const char *rival = NULL;
    const uint32_t ruled_out = flags_ruled_out(lines, count);
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        if (name ? name != layouts[i].name : layouts[i].on_request)
            continue;
        const uint32_t *variants = layouts[i].variants;
        for (size_t k = 0; k < G_N_ELEMENTS(layouts[i].variants) && (k == 0 || variants[k]); k++) {
            if (variants[k] & ruled_out)
                continue;
            const SlideReading reading = {layouts[i].name, layouts[i].layout, variants[k]};
            const Score score = try_reading(reading, lines, count, wanted);
            const int order = compare(&score, &best);
            if (order > 0) {
                best = score;
                rival = NULL;
            } else if (order == 0 && score.digest != best.digest &&
                       reading.name != best.reading.name) {
                rival = reading.name;
            }
        }
    }
    if (best.boards == 0)
        return slide_fail(error, SLIDE_ERROR_INVALID,
                          "no board found; one looks like \"1 2 3/4 0 5\", or a grid of numbers");
    if (rival)
        return slide_fail(error, SLIDE_ERROR_AMBIGUOUS,
                          "this can be read in two ways; choose --layout %s or --layout %s",
                          best.reading.name, rival);
    *choice = (SlideChoice){best.reading, best.good == 0 && best.lacking_size > 0};
    return true;
}
