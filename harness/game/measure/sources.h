/* Tells the user's own source files from those that came with the tools. */
#pragma once

#include "program/symbols/symbols.h"

/* Whether it is libgcc's or avr-libc's. */
bool source_is_of_toolchain(const source_file_t *file);
/* Whether it is the Arduino core's or a library's. `root` is the project's folder, as an absolute
 * path, and `path` may be relative to it. */
bool source_is_of_library(const char *path, const char *root);
