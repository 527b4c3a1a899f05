#include "boards/sources.h"

#include "cli/control.h"
#include "cli/messages.h"
#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 100 };

typedef struct {
    const Settings *settings;
    InstanceFunc func;
    void *data;
    uint64_t position;
    SlidePuzzle *chosen; /* by the options, for the last board's size */
    SlidePuzzle *stated; /* by the input */
    const SlidePuzzle *current;
    uint64_t serial;
} Supply;

typedef struct {
    int file;
    bool typed; /* an empty line then ends what is read at once */
    bool ended;
} Stream;

static gssize read_stream(void *data, char *buffer, size_t capacity, GError **error) {
    Stream *stream = data;
    struct pollfd ready = {.fd = stream->file, .events = POLLIN};
    for (int wait = 0; !interrupted() && poll(&ready, 1, wait) <= 0; wait = POLL_MILLISECONDS)
        flush_all_outputs();
    const gssize count = interrupted() ? -1 : read(stream->file, buffer, capacity);
    if (count < 0)
        g_set_error(error, SLIDE_ERROR, SLIDE_ERROR_IO, "cannot be read: %s", g_strerror(errno));
    stream->ended = count <= 0;
    return stream->typed && count == 1 && buffer[0] == '\n' ? 0 : count;
}

static void replace(Supply *supply, SlidePuzzle **slot, SlidePuzzle *puzzle) {
    slide_puzzle_free(*slot);
    *slot = puzzle;
    supply->current = NULL;
}

static const SlidePuzzle *puzzle_for(Supply *supply, const SlideBoard *board, GError **error) {
    const Settings *settings = supply->settings;
    if (board->goal && !is_set(settings, OPT_GOAL)) {
        if (!has_goal(supply->stated, board->size, board->goal))
            replace(supply, &supply->stated,
                    slide_puzzle_new_with_goal(board->size, board->goal, error));
        return supply->stated;
    }
    if (!has_size(supply->chosen, board->size))
        replace(supply, &supply->chosen,
                slide_puzzle_parse(board->size, goal_setting(settings), error));
    if (supply->chosen && board->goal && !has_goal(supply->chosen, board->size, board->goal))
        g_set_error(error, SLIDE_ERROR, SLIDE_ERROR_INVALID,
                    "the input states another goal; leave the option out");
    g_prefix_error(error, "line %" PRIu64 ": --goal: ", board->line);
    return *error ? NULL : supply->chosen;
}

static bool deliver(Supply *supply, const SlideBoard *board, const char *source) {
    const Figures position = in_digits(++supply->position);
    g_autoptr(GError) error = NULL;
    const SlidePuzzle *puzzle = board->error ? NULL : puzzle_for(supply, board, &error);
    if (!puzzle) {
        complain_about(source, board->error ? board->error : error);
    } else if (puzzle != supply->current) {
        supply->current = puzzle;
        supply->serial = next_puzzle_serial();
    }
    const Instance instance = {board->id ? board->id : position.text,
                               puzzle,
                               supply->serial,
                               board->tiles,
                               board->goal != NULL,
                               board->has_length,
                               board->length};
    return supply->func(&instance, supply->data) && !interrupted();
}

/* Takes the reader. Returns whether to go on with other sources. */
static bool drain(Supply *supply, SlideReader *taken, const char *source, bool may_be_empty) {
    g_autoptr(SlideReader) reader = taken;
    slide_reader_set_size(reader, size_setting(supply->settings));
    if (is_set(supply->settings, OPT_LAYOUT))
        slide_reader_set_layout(reader, supply->settings->of[OPT_LAYOUT].text, NULL);

    g_autoptr(GError) error = NULL;
    const SlideBoard *board = slide_reader_next(reader, &error);
    if (board && slide_reader_note(reader))
        say("%s: %s", source, slide_reader_note(reader));
    for (; board; board = slide_reader_next(reader, &error))
        if (interrupted() || !deliver(supply, board, source))
            return false;
    if (error && !interrupted() && !(may_be_empty && g_str_has_prefix(error->message, "no board")))
        complain_about(source, error);
    return !interrupted();
}

static bool drain_standard_input(Supply *supply) {
    Stream stream = {STDIN_FILENO, isatty(STDIN_FILENO), false};
    if (stream.typed)
        say("type a board and then an empty line; Ctrl-D ends");
    bool going = true;
    do
        going =
            drain(supply, slide_reader_new(read_stream, &stream), "standard input", stream.typed);
    while (going && stream.typed && !stream.ended);
    return going;
}

/* Tells a mistyped file name from a mistyped board. */
static bool looks_like_path(const char *text) {
    size_t digits = 0;
    for (const char *c = text; *c; c++)
        digits += g_ascii_isdigit(*c);
    const char *dot = strrchr(text, '.');
    const bool extension = dot && g_ascii_isalpha(dot[1]) && !strpbrk(dot, " [(");
    return *text &&
           (extension || digits == 0 || (!strpbrk(text, " ,[\n") && 3 * digits < strlen(text)));
}

static bool drain_operand(Supply *supply, const char *operand) {
    if (strcmp(operand, "-") == 0)
        return drain_standard_input(supply);
    if (!g_file_test(operand, G_FILE_TEST_EXISTS) && !looks_like_path(operand)) {
        g_autofree char *source =
            g_strdup_printf("'%.40s%s'", operand, strlen(operand) > 40 ? "..." : "");
        return drain(supply, slide_reader_new_for_text(operand, -1), source, false);
    }
    if (g_file_test(operand, G_FILE_TEST_IS_DIR)) {
        complain(EXIT_BAD_INPUT, "%s is a folder; name the files in it", operand);
        return true;
    }
    Stream stream = {open(operand, O_RDONLY | O_CLOEXEC), false, false};
    if (stream.file < 0) {
        complain(EXIT_BAD_INPUT, "%s: %s; give a file, or a board such as \"1 2 3/4 0 5\"", operand,
                 g_strerror(errno));
        return true;
    }
    const bool going = drain(supply, slide_reader_new(read_stream, &stream), operand, false);
    close(stream.file);
    return going;
}

/* A board typed without quotes arrives in pieces, the first of which is too short to be one. */
static bool is_unquoted_board(char **operands) {
    return operands[1] && strlen(operands[0]) < 3 && strcmp(operands[0], "-") != 0 &&
           !g_file_test(operands[0], G_FILE_TEST_EXISTS);
}

void read_instances(char **operands, const Settings *settings, InstanceFunc func, void *data) {
    Supply supply = {.settings = settings, .func = func, .data = data};
    if (!operands[0]) {
        drain_standard_input(&supply);
    } else if (is_unquoted_board(operands)) {
        g_autofree char *board = g_strjoinv(" ", operands);
        drain_operand(&supply, board);
    } else {
        while (*operands && drain_operand(&supply, *operands))
            operands++;
    }
    slide_puzzle_free(supply.chosen);
    slide_puzzle_free(supply.stated);
}
