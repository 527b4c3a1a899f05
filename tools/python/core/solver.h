/* The module's functions that search and estimate; _core.pyi has their signatures. */
#pragma once

#include "python/core/call.h"

/* One thread at a time may use a solver; the Python class sees to that. */
PyObject *new_solver(PyObject *module, PyObject *arguments);
PyObject *solve(PyObject *module, PyObject *arguments);
PyObject *estimate(PyObject *module, PyObject *arguments);
