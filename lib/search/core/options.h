/* Options as the user gave them, and as they resolve against the declarations. */
#pragma once

#include "search/core/search.h"

#include <slidekit/solver.h>

/* The parameter that slide_options_set_width() sets. */
#define SLIDE_WIDTH_PARAMETER(text)                                          \
    {                                                                        \
        .name = "width", .summary = (text), .type = SLIDE_PARAMETER_INTEGER, \
        .default_value = "1000", .least = 1, .most = UINT32_MAX              \
    }

/* A value that was given for a parameter, not yet checked. Its strings are interned. */
typedef struct {
    const char *name, *text;
    bool only_if_declared; /* it asks for what every algorithm does anyway */
} SlideGivenValue;

struct SlideOptions {
    const SlideRegistry *registry;
    const SlideInfo *algorithm;
    const SlideInfo *heuristic; /* NULL unless one was named */
    SlideCost cost;
    char order[SLIDE_MOVES + 1];
    GArray *given; /* of SlideGivenValue */
};

/* Options that suit each other, with every default filled in. */
typedef struct {
    const SlideAlgorithmDeclaration *algorithm;
    const SlideHeuristicDeclaration *heuristic; /* NULL unless the algorithm is SLIDE_INFORMED */
    const SlideInfo *chosen_heuristic;          /* NULL unless the user named or implied it */
    SlideValues algorithm_values, heuristic_values;
    SlideCost cost;
    char order[SLIDE_MOVES + 1];
    double guarantee; /* see slide_options_guarantee() */
    bool optimal;     /* that is 1 */
} SlideConfiguration;

/* False if the options do not suit each other. */
bool slide_options_resolve(const SlideOptions *options, SlideConfiguration *configuration,
                           GError **error);

/* What the algorithm's `check` and `create` are told. */
SlideSetup slide_configuration_setup(const SlideConfiguration *configuration,
                                     const SlidePuzzle *puzzle);

/* Whether options that suit each other also suit the puzzle. */
bool slide_options_fit(const SlideOptions *options, const SlidePuzzle *puzzle, GError **error);
