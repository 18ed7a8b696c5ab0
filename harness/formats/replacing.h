/* Keeps a slip in a command or a script from writing over a file of another kind. */
#pragma once

#include "base/problem.h"

/* For a file that is about to be written as `extension`, such as ".png". Fails if there is one
 * already whose name shows it to be a game, a script, source code or another of our formats. */
bool replacing_is_safe(const char *path, const char *extension, problem_t *problem);
