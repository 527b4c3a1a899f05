/* A temporary folder, for targets whose readers take paths. It is removed at exit. */
#pragma once

#include <stddef.h>

const char *fuzz_folder(void);

/* Returns the file's path, which lasts. */
const char *fuzz_file(const char *name, const void *data, size_t bytes);

void empty_fuzz_folder(void);
