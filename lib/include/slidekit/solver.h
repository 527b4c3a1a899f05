/* One interface to every search algorithm. */
#pragma once

#include <slidekit/control.h>
#include <slidekit/puzzle.h>
#include <slidekit/registry.h>

G_BEGIN_DECLS

/* How to search. Wherever one is taken, NULL stands for a new one. */
typedef struct SlideOptions SlideOptions;

/* The algorithm "auto", with the move order ULRD. Names resolve in `registry`, which must
 * outlive the options and the solvers made from them. */
SLIDE_API SlideOptions *slide_options_new(const SlideRegistry *registry);
SLIDE_API void slide_options_free(SlideOptions *options);

/* Each fails, changing nothing, on a value that it does not know. */
SLIDE_API bool slide_options_set_algorithm(SlideOptions *options, const char *name, GError **error);
SLIDE_API bool slide_options_set_heuristic(SlideOptions *options, const char *name, GError **error);
/* The order in which the blank tries its moves: U, L, R and D, once each. */
SLIDE_API bool slide_options_set_order(SlideOptions *options, const char *order, GError **error);

/* "parent" (the default) never undoes the last move. "fsm" also skips longer sequences that have
 * the same effect as another; it changes the counts, never the moves. */
SLIDE_API bool slide_options_set_prune(SlideOptions *options, const char *name, GError **error);
/* As for slide_heuristic_new(); it implies "pdb", and is checked once the puzzle is known. */
SLIDE_API void slide_options_set_partition(SlideOptions *options, const char *partition);

/* Whether the options suit each other, whatever the puzzle. */
SLIDE_API bool slide_options_validate(const SlideOptions *options, GError **error);

typedef struct {
    SlideStatus status;
    char *moves;     /* replayed before it is returned; NULL unless solved */
    uint32_t length; /* of `moves` */
    bool optimal;    /* proved to be shortest */

    const char *algorithm; /* what ran, which for "auto" is its choice */
    const char *heuristic; /* NULL if none was used */
    const char *partition; /* of "pdb"; else NULL */
    const char *prune;
    char order[5];

    bool searched;        /* false for an unsolvable board: the rest is then 0 */
    uint32_t lower_bound; /* no solution is shorter; the length itself if optimal */
    uint32_t h0;          /* the heuristic's value at the start */
    uint64_t expanded;    /* nodes whose children were made */
    uint64_t generated;   /* the root, and every child but the one that undoes a move */
    uint64_t stored;      /* states kept to detect duplicates; 0 for a search that keeps none */
    uint64_t peak_bytes;  /* the most that was held against the memory limit */
    double seconds;       /* searching */
    double setup_seconds; /* building tables */
} SlideResult;

SLIDE_API void slide_result_free(SlideResult *result);

/* Solves boards of one puzzle and keeps its tables between them. One thread at a time may use
 * it; separate solvers are independent. */
typedef struct SlideSolver SlideSolver;

/* Copies the options. NULL if they do not suit each other or the puzzle. */
SLIDE_API SlideSolver *slide_solver_new(const SlidePuzzle *puzzle, const SlideOptions *options,
                                        GError **error);
SLIDE_API void slide_solver_free(SlideSolver *solver);

/* Returns a result that the caller frees, also for an unsolvable board or a limit reached.
 * NULL if `tiles` is no board, or if the solution found does not replay. */
SLIDE_API SlideResult *slide_solve(SlideSolver *solver, const uint32_t *tiles,
                                   const SlideControl *control, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlideOptions, slide_options_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlideResult, slide_result_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlideSolver, slide_solver_free)

G_END_DECLS
