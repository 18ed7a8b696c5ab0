/* Helpers for reading and writing JSON with Jansson. */
#pragma once

#include <jansson.h>
#include <string.h>

#include "base/buffer.h"

/* A JSON string of any bytes. Those that are not UTF-8 are spelt out, as in "\xFF". */
json_t *json_of_bytes(const char *bytes, size_t size);
static inline json_t *json_of_text(const char *text) { return json_of_bytes(text, strlen(text)); }

/* Appends the value and releases it. `flags` are Jansson's. NULL makes the buffer fail. */
void json_write(buffer_t *text, json_t *value, size_t flags);
/* The same, on one line. */
static inline void json_write_line(buffer_t *text, json_t *value) {
  json_write(text, value, JSON_COMPACT | JSON_ENCODE_ANY);
}

/* These add the value and return its holder. A NULL for either, from lack of memory, gives NULL. */
json_t *json_with(json_t *object, const char *key, json_t *value);
json_t *json_plus(json_t *array, json_t *value);

/* Appends hand-written JSON in a form that Jansson reads. It may have comments, Latin-1 letters and
 * line breaks inside strings, and commas before closing brackets. `text` is written over. */
void json_forgive(buffer_t *text, buffer_t *json);
