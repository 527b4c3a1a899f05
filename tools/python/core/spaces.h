/* The module's functions on whole state spaces; _core.pyi has their signatures. */
#pragma once

#include "python/core/call.h"

PyObject *generate(PyObject *module, PyObject *arguments);
PyObject *layer_counts(PyObject *module, PyObject *arguments);
