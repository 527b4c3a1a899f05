/* The algorithm, heuristic, cost model and parameters that a Python caller chose. */
#pragma once

#include "python/core/call.h"

typedef struct {
    SlideRegistry *registry;
    SlideOptions *options;
    GPtrArray *parameters; /* the names of those that were given */
    PyObject
        *function; /* a heuristic in Python, from bytes of tiles to bytes of doubles; or None */
    Call *call;    /* the one that is under way, which an exception in that function stops */
} Choices;

/* From (plugins, settings, function, promise), where the first is a list of paths, the second a
 * list of pairs of texts, and the last "admissible", "consistent" or "". NULL with an exception. */
Choices *choices_new(PyObject *tuple);
void choices_free(Choices *choices);

/* The module's function that describes the algorithms and heuristics. */
PyObject *declarations(PyObject *module, PyObject *arguments);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Choices, choices_free)
