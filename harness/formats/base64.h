/* Bytes inside JSON strings, in the padded base64 of RFC 4648. */
#pragma once

#include "base/buffer.h"

void base64_encode(buffer_t *text, const void *bytes, size_t size);
/* False if the text is not base64. */
bool base64_decode(buffer_t *bytes, const char *text);
