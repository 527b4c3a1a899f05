/* What other algorithms need in order to run IDA* as one of their stages. */
#pragma once

#include "search/algorithms/ida/scheduler.h"

/* The state of slide_ida. Its `create` fills in the settings, which may change between boards. */
typedef struct {
    SlideWeight weight;
    SlideFsmSize fsm_size;
    bool finishes_iteration;

    /* For `auto`, whose moves and counts need not be the textbook's. */
    bool speculates;     /* until there is an incumbent; see speculation.h */
    bool skips_known;    /* the iterations that the search's lower bound rules out */
    bool always_strides; /* even where costs are whole numbers; see ida.c */
    bool is_brief;       /* another stage may follow, so it has no checkpoints or assistants */
    uint64_t largest_expected; /* it returns before an iteration of more nodes; 0 for no limit */

    double saved_at;       /* the search's seconds at the latest checkpoint */
    SlideValues values[2]; /* for slide_ida_run(), by SLIDE_PRUNE_PARENT and SLIDE_PRUNE_FSM */
    SlideBuffer fsm;       /* empty until a search needs it */
    SlideFsmSize built_fsm_size;
    SlideBuffer scratch; /* kept, because mapping it anew costs as much as a short search */
} SlideIda;

#define SLIDE_PRUNE_PARAMETER(default_choice)                                                 \
    {                                                                                         \
        .name = "prune", .summary = "move sequences to skip", .type = SLIDE_PARAMETER_CHOICE, \
        .default_value = (default_choice), .choices = slide_prune_choices                     \
    }

enum { SLIDE_PRUNE_PARENT, SLIDE_PRUNE_FSM };
extern const char *const slide_prune_choices[];

/* The `check` of an algorithm with that parameter. */
bool slide_check_pruning(const SlideSetup *setup, GError **error);

/* Builds the automaton of `fsm_size`, unless that is built. False if the search has stopped. */
bool slide_ida_prepare_fsm(SlideIda *ida, const SlideSearch *search);

/* Frees what it has built. */
void slide_ida_clear(SlideIda *ida);

/* Readies a scheduler for the search's method. False if the search has stopped. */
bool slide_ida_begin(SlideIda *ida, SlideSearch *search, SlideIteration *iteration,
                     SlideScheduler *scheduler);

/* Runs IDA* as a stage of another algorithm. It generates the root anew. */
void slide_ida_run(SlideIda *ida, SlideSearch *search, SlideHeuristic *heuristic);
