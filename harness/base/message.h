/* Packs values into bytes for another process of the same program, and unpacks them there.
 *
 * Each call works in the message's direction, so one function that lists a struct's fields both
 * writes and reads it. Unpacked texts point into the message. */
#pragma once

#include "base/buffer.h"

/* Set `out` to pack, or `in` to unpack. */
typedef struct {
  buffer_t *out;
  const char *in;
} message_t;

/* For a value that holds no pointer. */
#define message_value(message, value) message_bytes(message, value, sizeof *(value))
void message_bytes(message_t *message, void *bytes, size_t size);
/* The text may be NULL. */
void message_text(message_t *message, const char **text);
