/* JSON values as text in a buffer. */
#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* `flags` are Jansson's. A value that is NULL or cannot be written makes the buffer fail. */
void json_text_append(buffer_t *text, const json_t *value, size_t flags);
