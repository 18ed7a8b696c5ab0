/* File names. On Windows they may have backslashes and a drive, but what is made here has slashes.
 */
#pragma once

#include "base/buffer.h"

enum { PATH_BYTES = 4096 };

/* A path as a value. One that is too long is cut, and no file is then found by it. */
typedef struct {
  char text[PATH_BYTES + 1];
} path_t;
path_t path_format(const char *format, ...) PRINTF_LIKE(1);

/* What follows the last separator. */
const char *path_name(const char *path);
/* In any letter case. The extension includes its dot. */
bool path_has_extension(const char *path, const char *extension);
bool path_is_absolute(const char *path);
/* Whether it is relative, and has no ".." in it. */
bool path_stays_inside(const char *path);

/* The absolute path with no links in it; or, if there is no such file, the path as it is. */
path_t path_resolve(const char *path);
/* The part of `path` below `folder`, or "." for the folder itself; NULL if it is elsewhere. */
const char *path_below(const char *folder, const char *path);
/* The path of `name`, which is relative to the folder that holds `file`. */
path_t path_beside(const char *file, const char *name);

/* Whether PATH leads to a program of that name. */
bool path_has_command(const char *command);
