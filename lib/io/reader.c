/* Holds back the opening of the input until a layout is chosen, then streams. */
#include "base/error.h"
#include "io/layouts.h"
#include "io/lines.h"

#include <inttypes.h>

enum { OPENING_LINES = 1000, OPENING_TOKENS = 1 << 16, OPENING_BYTES = 1 << 22 };

struct SlideReader {
    SlideLines lines;
    SlideTokenizer tokenizer;
    SlideSize wanted;
    const char *layout_name;

    bool started, ended;
    GError *failure; /* to report once the boards before it are out */
    SlideParser parser;
    uint32_t handed_out;   /* of the parser's finished drafts */
    SlidePuzzle *labelled; /* from a board labelled as the goal */
    const char *goal_name; /* from a line such as "goal = snail" */
    SlideBoard board;
};

SlideReader *slide_reader_new(SlideReadFunc func, void *user_data) {
    SlideReader *reader = g_new0(SlideReader, 1);
    slide_lines_init(&reader->lines, func, user_data);
    return reader;
}

SlideReader *slide_reader_new_for_text(const char *text, gssize length) {
    SlideReader *reader = g_new0(SlideReader, 1);
    slide_lines_init_text(&reader->lines, text, length);
    return reader;
}

SlideReader *slide_reader_new_for_file(const char *path, GError **error) {
    g_autoptr(SlideReader) reader = g_new0(SlideReader, 1);
    return slide_lines_init_file(&reader->lines, path, error) ? g_steal_pointer(&reader) : NULL;
}

void slide_reader_free(SlideReader *reader) {
    if (!reader)
        return;
    slide_lines_clear(&reader->lines);
    slide_tokenizer_clear(&reader->tokenizer);
    slide_parser_clear(&reader->parser);
    slide_puzzle_free(reader->labelled);
    g_clear_error(&reader->failure);
    g_free(reader);
}

void slide_reader_set_size(SlideReader *reader, SlideSize size) {
    reader->wanted = size;
}

bool slide_reader_set_layout(SlideReader *reader, const char *name, GError **error) {
    reader->layout_name = slide_layout_find(name, error);
    return reader->layout_name != NULL;
}

const char *slide_reader_note(const SlideReader *reader) {
    return reader->parser.note;
}

/* False at the end of the input, or at a failure. */
static bool read_line(SlideReader *reader, SlideLine *line) {
    do {
        line->text = reader->failure ? NULL : slide_lines_next(&reader->lines, &reader->failure);
        line->number = reader->lines.number;
        if (!line->text || !slide_tokenize(&reader->tokenizer, line, &reader->failure))
            return false;
    } while (line->ignorable);
    return true;
}

static bool take_goal_name(SlideReader *reader, const SlideLine *line) {
    if (line->count != 2 || !slide_token_is(line, 0, "goal"))
        return false;
    for (SlideGoal goal = SLIDE_GOAL_LAST; slide_goal_name(goal); goal++) {
        if (slide_token_is(line, 1, slide_goal_name(goal))) {
            reader->goal_name = slide_goal_name(goal);
            return true;
        }
    }
    return false;
}

static void free_kept_line(void *data) {
    const SlideLine *line = data;
    g_free((char *)line->text);
    g_free((SlideToken *)line->tokens);
}

/* Sets `*whole` if that was all the input. */
static GArray *read_opening(SlideReader *reader, bool *whole) {
    GArray *opening = g_array_new(FALSE, FALSE, sizeof(SlideLine));
    g_array_set_clear_func(opening, free_kept_line);
    size_t tokens = 0;
    size_t bytes = 0;
    bool after_empty = true;
    while (opening->len < OPENING_LINES && tokens < OPENING_TOKENS && bytes < OPENING_BYTES) {
        SlideLine line;
        *whole = !read_line(reader, &line);
        if (*whole)
            break;
        const bool empty = line.count == 0 && !line.bracketed && !strchr(line.text, '"');
        if (!reader->goal_name && take_goal_name(reader, &line))
            continue;
        if (!empty || !after_empty) {
            line.text = g_strdup(line.text);
            line.tokens = g_memdup2(line.tokens, (line.count + 1) * sizeof *line.tokens);
            g_array_append_val(opening, line);
            tokens += line.count;
            bytes += strlen(line.text);
        }
        after_empty = empty;
    }
    return opening;
}

/* Drops the boards that are waiting, and ends the input with `error`. */
static void refuse(SlideReader *reader, GError *error) {
    g_clear_error(&reader->failure);
    reader->failure = error;
    reader->ended = true;
    reader->handed_out = reader->parser.done;
}

static void end_input(SlideReader *reader) {
    slide_parser_finish(&reader->parser, reader->failure ? NULL : &reader->failure);
    reader->ended = true;
}

static bool is_goal_of(const SlidePuzzle *puzzle, const SlideDraft *draft) {
    return slide_size_equal(slide_puzzle_size(puzzle), draft->size) &&
           memcmp(slide_puzzle_goal(puzzle), draft->tiles.at,
                  draft->tiles.count * sizeof *draft->tiles.at) == 0;
}

/* A board labelled as the goal holds for the whole input, so it must be in the opening. */
static void take_labelled_goals(SlideReader *reader, bool in_opening) {
    for (uint32_t i = reader->handed_out; i < reader->parser.done; i++) {
        SlideDraft *draft = reader->parser.drafts->pdata[i];
        if (!draft->labelled_goal)
            continue;
        if (in_opening && !reader->labelled && !draft->faulty)
            reader->labelled = slide_puzzle_new_with_goal(draft->size, draft->tiles.at, NULL);
        if (!draft->faulty && reader->labelled && is_goal_of(reader->labelled, draft))
            continue;
        if (!draft->faulty)
            slide_fail(&draft->error, SLIDE_ERROR_INVALID,
                       "line %" PRIu64 ": a file has one goal, near its top; to give each board "
                       "its own, use a table with a goal column",
                       draft->line);
        refuse(reader, g_steal_pointer(&draft->error));
        return;
    }
}

static void start(SlideReader *reader) {
    reader->started = true;
    bool whole = false;
    g_autoptr(GArray) opening = read_opening(reader, &whole);
    const SlideLine *lines = (const SlideLine *)(void *)opening->data;
    SlideChoice choice;
    if (!slide_choose_reading(lines, opening->len, reader->layout_name, reader->wanted, &choice,
                              reader->failure ? NULL : &reader->failure)) {
        reader->ended = true;
        return;
    }
    SlideParser *parser = &reader->parser;
    slide_parser_init(parser, choice.reading.layout, choice.reading.flags, reader->wanted);
    for (guint i = 0; i < opening->len; i++)
        parser->layout->feed(parser, &lines[i]);
    if (whole)
        end_input(reader);

    bool any_good = false;
    for (uint32_t i = 0; i < parser->done; i++) {
        SlideDraft *draft = parser->drafts->pdata[i];
        any_good |= !draft->faulty;
        if (choice.lacks_size && draft->lacks_size) {
            refuse(reader, g_steal_pointer(&draft->error));
            return;
        }
    }
    if (reader->failure && !any_good) /* the scraps of a binary file are no boards */
        reader->handed_out = parser->done;
    take_labelled_goals(reader, true);
    if (whole && parser->boards == 0 && !reader->failure)
        slide_fail(&reader->failure, SLIDE_ERROR_INVALID, "no board found, only a goal");
}

static const SlideBoard *hand_out(SlideReader *reader, SlideDraft *draft) {
    if (reader->goal_name && !draft->faulty &&
        !(reader->labelled && slide_size_equal(slide_puzzle_size(reader->labelled), draft->size))) {
        slide_puzzle_free(reader->labelled);
        reader->labelled = slide_puzzle_parse(draft->size, reader->goal_name, NULL);
    }
    const SlidePuzzle *labelled = reader->labelled;
    if (labelled && !draft->faulty && !slide_size_equal(slide_puzzle_size(labelled), draft->size))
        slide_fail(&draft->error, SLIDE_ERROR_INVALID,
                   "line %" PRIu64 ": the board's size is not that of the file's goal",
                   draft->line);
    SlideBoard *board = &reader->board;
    *board = (SlideBoard){
        .line = draft->line, .id = draft->id->len ? draft->id->str : NULL, .error = draft->error};
    if (!draft->error) {
        board->size = draft->size;
        board->has_length = draft->has_length;
        board->length = draft->length;
        board->tiles = draft->tiles.at;
        board->goal = labelled ? slide_puzzle_goal(labelled) : NULL;
        board->goal = draft->goal.count ? draft->goal.at : board->goal;
    }
    return board;
}

const SlideBoard *slide_reader_next(SlideReader *reader, GError **error) {
    SlideParser *parser = &reader->parser;
    if (!reader->started)
        start(reader);
    for (;;) {
        while (reader->handed_out < parser->done) {
            SlideDraft *draft = parser->drafts->pdata[reader->handed_out++];
            if (!draft->labelled_goal)
                return hand_out(reader, draft);
        }
        if (reader->ended)
            break;
        slide_parser_recycle(parser);
        reader->handed_out = 0;
        SlideLine line;
        if (read_line(reader, &line))
            parser->layout->feed(parser, &line);
        else
            end_input(reader);
        take_labelled_goals(reader, false);
    }
    if (reader->failure)
        g_propagate_error(error, g_steal_pointer(&reader->failure));
    return NULL;
}
