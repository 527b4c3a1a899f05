/* A table with a `board` column, and perhaps columns for the id, the size, the goal and the
 * optimal length. */
#include "base/error.h"
#include "io/lines.h"
#include "io/parser.h"
#include "io/sheet.h"

typedef struct {
    SlideSheet sheet;
    SlideTokenizer tokenizer;
    int board, id, size, rows, cols, goal, length, optimal, metric;
    uint64_t row_line;
    /* Rows mostly repeat their goal. */
    char *goal_text;
    SlidePuzzle *puzzle;
} State;

static const char *const board_names[] = {"board", "start", "start_state", "initial_state", NULL};

static int first_column(const SlideSheet *sheet, const char *const *names) {
    int column = -1;
    for (; *names && column < 0; names++)
        column = slide_sheet_column(sheet, *names);
    return column;
}

static void find_columns(State *state) {
    const SlideSheet *sheet = &state->sheet;
    state->board = first_column(sheet, board_names);
    state->id = first_column(sheet, (const char *const[]){"instance", "id", "name", "no", NULL});
    state->size = slide_sheet_column(sheet, "size");
    state->rows = first_column(sheet, (const char *const[]){"rows", "height", NULL});
    state->cols = first_column(sheet, (const char *const[]){"cols", "columns", "width", NULL});
    state->goal = first_column(sheet, (const char *const[]){"goal", "goal_state", "target", NULL});
    state->length = first_column(sheet, (const char *const[]){"optimal_length", "length", NULL});
    state->optimal = slide_sheet_column(sheet, "optimal");
    state->metric = first_column(sheet, (const char *const[]){"cost_model", "metric", NULL});
}

static uint32_t read_side(SlideParser *parser, int column) {
    const State *state = parser->state;
    const char *text = slide_sheet_field(&state->sheet, column);
    g_autofree char *pointed = g_strdelimit(g_strdup(text), ",", '.');
    uint32_t side = 0;
    if (slide_parse_whole(pointed, strlen(pointed), &side))
        return side;
    g_autofree char *shown = slide_excerpt(text, strlen(text));
    if (column < 0)
        slide_draft_fault(parser, state->row_line, "a size needs both a rows and a cols column");
    else
        slide_draft_fault(parser, state->row_line, "'%s' in the %s column is not a size", shown,
                          state->sheet.header[column]);
    return 0;
}

static void read_size(SlideParser *parser) {
    const State *state = parser->state;
    const SlideSheet *sheet = &state->sheet;
    const char *size = slide_sheet_field(sheet, state->size);
    parser->stated = (SlideSize){0};
    if (*slide_sheet_field(sheet, state->rows) || *slide_sheet_field(sheet, state->cols)) {
        parser->stated.rows = read_side(parser, state->rows);
        parser->stated.cols = read_side(parser, state->cols);
    } else if (*size && !slide_size_parse(size, &parser->stated, NULL)) {
        parser->stated.rows = parser->stated.cols = read_side(parser, state->size);
    }
}

static void read_goal(SlideParser *parser, SlideDraft *draft) {
    State *state = parser->state;
    const char *text = slide_sheet_field(&state->sheet, state->goal);
    if (!*text || draft->faulty)
        return;
    g_autoptr(GError) error = NULL;
    if (!state->puzzle || strcmp(text, state->goal_text) != 0 ||
        !slide_size_equal(slide_puzzle_size(state->puzzle), draft->size)) {
        slide_puzzle_free(state->puzzle);
        g_free(state->goal_text);
        state->goal_text = g_strdup(text);
        state->puzzle = slide_puzzle_parse(draft->size, text, &error);
    }
    for (uint32_t cell = 0; state->puzzle && cell < draft->tiles.count; cell++)
        slide_tiles_add(&draft->goal, slide_puzzle_goal(state->puzzle)[cell]);
    if (error) {
        draft->faulty = true;
        slide_fail(&draft->error, SLIDE_ERROR_INVALID, "line %" G_GUINT64_FORMAT ": the goal: %s",
                   state->row_line, error->message);
    }
}

/* Results are instance files too, and their lengths need not be the least. */
static void read_length(const State *state, SlideDraft *draft) {
    const SlideSheet *sheet = &state->sheet;
    const char *length = slide_sheet_field(sheet, state->length);
    const char *metric = slide_sheet_field(sheet, state->metric);
    draft->has_length =
        *length &&
        (state->optimal < 0 ||
         g_ascii_strcasecmp(slide_sheet_field(sheet, state->optimal), "true") == 0) &&
        g_strv_contains((const char *const[]){"", "unit", "stm", NULL}, metric) &&
        slide_parse_whole(length, strlen(length), &draft->length);
}

static void read_row(SlideParser *parser) {
    State *state = parser->state;
    read_size(parser);
    SlideLine cell = {.number = state->row_line,
                      .text = slide_sheet_field(&state->sheet, state->board)};
    uint32_t width = 0;
    if (!slide_tokenize(&state->tokenizer, &cell, NULL) || cell.count == 0)
        slide_draft_fault(parser, state->row_line, "the board column holds no board");
    else
        width = slide_draft_add_line(parser, &cell);

    const char *id = slide_sheet_field(&state->sheet, state->id);
    g_autofree char *utf8_id = slide_text_to_utf8(id, strlen(id));
    g_string_assign(parser->draft->id, utf8_id);
    read_length(state, parser->draft);
    /* Other layouts may find the same boards in these lines, but not their goals and sizes. */
    parser->draft->points += parser->draft->tiles.count > 3 ? parser->draft->tiles.count + 1 : 0;
    read_goal(parser, slide_draft_finish(parser, width));
}

static void feed(SlideParser *parser, const SlideLine *line) {
    State *state = parser->state;
    if (!state->sheet.delimiter) {
        for (size_t i = 0; line->words > 0 && board_names[i] && !state->sheet.delimiter; i++)
            if (slide_sheet_try_header(&state->sheet, line->text, board_names[i]))
                find_columns(state);
        return;
    }
    state->row_line = state->sheet.in_quotes ? state->row_line : line->number;
    if (slide_sheet_feed(&state->sheet, line->text))
        read_row(parser);
}

static void finish(SlideParser *parser) {
    State *state = parser->state;
    if (state->sheet.in_quotes) {
        slide_draft_fault(parser, state->row_line, "a quote is never closed");
        slide_draft_finish(parser, 0);
    }
    slide_sheet_clear(&state->sheet);
    slide_tokenizer_clear(&state->tokenizer);
    slide_puzzle_free(state->puzzle);
    g_free(state->goal_text);
}

const SlideLayoutKind slide_layout_table = {sizeof(State), feed, finish};
