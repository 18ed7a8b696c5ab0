/* File names, as this system spells them. */
#pragma once

#include "base/buffer.h"

enum { PATH_BYTES = 4096 };

/* What follows the last separator. */
const char *path_name(const char *path);
/* In any letter case. The extension includes its dot. */
bool path_has_extension(const char *path, const char *extension);
bool path_is_absolute(const char *path);

/* The absolute path with no links in it, written to `resolved`. If there is no such file it gives
 * `path` itself, and errno says why. */
const char *path_resolve(const char *path, char resolved[PATH_BYTES]);
/* The part of `path` below `folder`, or "." for the folder itself; NULL if it is elsewhere. */
const char *path_below(const char *folder, const char *path);
/* Writes the path of `name`, which is relative to the folder that holds `file`. */
void path_beside(const char *file, const char *name, buffer_t *path);

/* Whether PATH leads to a program of that name. */
bool path_has_command(const char *command);
