/* Tells when a game's ELF file is older than its sources, so that a forgotten build does not pass
 * for a test of the latest changes.
 *
 * The sources are the game's own files among those that the debug information names, and the
 * headers that those include. Any that are not on this machine are left out. */
#pragma once

#include "base/buffer.h"

/* If the game is stale, appends a sentence that names its newest source, and returns true. */
bool stale_describe(const char *game, buffer_t *text);
