#pragma once

/* The path of a file or folder installed with the program. Free it with g_free(). */
char *resource_path(const char *relative);
