/* The benchmark's probe: plain IDA* with Manhattan distance, on one thread and without vectors.
 *
 * Usage: scalar_ida ROWS COLS first|last <BOARDS
 *
 * It reads solvable boards as numbers, and prints "length,expanded,generated" for each. The last
 * argument is the place of the goal's blank. The move order and the counts are those of
 * `slidekit solve --algorithm ida`, but no code is shared. It has the usual tuning: one board that
 * is changed in place, lists of the moves that do not undo the last, and the change of h looked up
 * before a move is made. */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CELLS = 32, DIRECTIONS = 4, NO_DIRECTION = DIRECTIONS };

/* The blank moves to `cell`. Each list of moves ends with one whose `next` is NULL. */
typedef struct Move {
    const struct Move *next; /* the moves that may follow */
    size_t cell;
    uint8_t f_rise[MAX_CELLS]; /* by the tile that slides: 0 if it nears its goal, and 2 if not */
} Move;

static int rows, cols;
static int goal_cell[MAX_CELLS];
/* By the blank's cell and the direction in which it came there. */
static Move moves[MAX_CELLS][DIRECTIONS + 1][DIRECTIONS + 1];
static uint32_t tiles[MAX_CELLS]; /* the blank's own entry is stale */
static uint64_t expanded, generated;

static int distance(int tile, int cell) {
    return abs(cell / cols - goal_cell[tile] / cols) + abs(cell % cols - goal_cell[tile] % cols);
}

/* The directions are up, left, right and down, so those that add up to 3 undo each other. */
static void list_moves(int blank, int last) {
    static const int row_steps[DIRECTIONS] = {-1, 0, 0, 1};
    static const int col_steps[DIRECTIONS] = {0, -1, 1, 0};
    Move *move = moves[blank][last];
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const int row = blank / cols + row_steps[direction];
        const int col = blank % cols + col_steps[direction];
        if (direction + last == 3 || row < 0 || row >= rows || col < 0 || col >= cols)
            continue;
        const int cell = row * cols + col;
        move->cell = (size_t)cell;
        move->next = moves[cell][direction];
        for (int tile = 1; tile < rows * cols; tile++)
            move->f_rise[tile] = (uint8_t)(1 + distance(tile, blank) - distance(tile, cell));
        move++;
    }
}

/* Whether a goal lies below this node within the threshold. `slack` is the threshold minus f. */
static bool search(const Move *move, size_t blank, int h, int slack) { // NOLINT(misc-no-recursion)
    if (h == 0)
        return true;
    expanded++;
    for (; move->next; move++) {
        const uint32_t tile = tiles[move->cell];
        const int rise = move->f_rise[tile];
        generated++;
        if (rise > slack)
            continue;
        tiles[blank] = tile;
        if (search(move->next, move->cell, h + rise - 1, slack - rise))
            return true;
        tiles[move->cell] = tile;
    }
    return false;
}

static void solve(void) {
    size_t blank = 0;
    int h = 0;
    for (int cell = 0; cell < rows * cols; cell++) {
        if (tiles[cell] == 0)
            blank = (size_t)cell;
        else
            h += distance((int)tiles[cell], cell);
    }
    expanded = 0;
    generated = 1;
    int threshold = h;
    while (!search(moves[blank][NO_DIRECTION], blank, h, threshold - h))
        threshold += 2;
    printf("%d,%" PRIu64 ",%" PRIu64 "\n", threshold, expanded, generated);
}

/* -1 unless the text is a number from 0 to `limit` - 1. */
static int number_below(const char *text, int limit) {
    char *end = NULL;
    const long number = strtol(text, &end, 10);
    return end != text && *end == '\0' && number >= 0 && number < limit ? (int)number : -1;
}

/* Returns the exit status. */
static int solve_input(void) {
    int cell = 0;
    uint32_t seen = 0;
    for (char word[16]; scanf("%15s", word) == 1;) {
        const int tile = number_below(word, rows * cols);
        if (tile < 0 || seen >> tile & 1) {
            fprintf(stderr, "scalar_ida: '%s' is no tile, or is repeated\n", word);
            return 2;
        }
        seen |= 1U << tile;
        tiles[cell++] = (uint32_t)tile;
        if (cell == rows * cols) {
            solve();
            cell = 0;
            seen = 0;
        }
    }
    if (cell > 0)
        fputs("scalar_ida: the last board is cut short\n", stderr);
    return cell > 0 ? 2 : 0;
}

int main(int argc, char **argv) {
    if (argc == 4) {
        rows = number_below(argv[1], MAX_CELLS);
        cols = number_below(argv[2], MAX_CELLS);
    }
    if (rows < 2 || cols < 2 || rows * cols > MAX_CELLS ||
        (strcmp(argv[3], "first") != 0 && strcmp(argv[3], "last") != 0)) {
        fprintf(stderr, "Usage: scalar_ida ROWS COLS first|last <BOARDS, for up to %d cells\n",
                MAX_CELLS);
        return 2;
    }
    for (int tile = 1; tile < rows * cols; tile++)
        goal_cell[tile] = strcmp(argv[3], "first") == 0 ? tile : tile - 1;
    for (int blank = 0; blank < rows * cols; blank++)
        for (int last = 0; last <= NO_DIRECTION; last++)
            list_moves(blank, last);
    return solve_input();
}
