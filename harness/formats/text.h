/* Text as editors save it. */
#pragma once

#include "base/buffer.h"

/* Appends the text as UTF-8 with no byte order mark, every line ending in one LF. It may come as
 * UTF-8, as UTF-16 with a mark, or as Latin-1. */
void encoding_normalise(const void *bytes, size_t size, buffer_t *text);
