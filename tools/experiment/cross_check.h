/* Checks the rows of a board against each other, and against the answer that the instance file
 * gives: they must agree on its optimal cost, keep their solvers' guarantees, and respect every
 * lower bound. */
#pragma once

#include "experiment/row_index.h"

typedef struct CrossCheck CrossCheck;

CrossCheck *cross_check_new(const RowIndex *row_index);
void cross_check_free(CrossCheck *check);

/* Notes a row of the present board. */
void cross_check_add_row(CrossCheck *check, const JournalLine *line);

/* Complains of the first few rows that are at fault, and moves on to the next board. */
void cross_check_board(CrossCheck *check, guint set, const PackedInstance *board);

/* Says how many rows are at fault, if there were too many to name. */
void cross_check_finish(const CrossCheck *check);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CrossCheck, cross_check_free)
