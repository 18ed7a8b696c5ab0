#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

static bool make_room(buffer_t *buffer, size_t extra) {
  if (!array_reserve(&buffer->data, &buffer->capacity, buffer->size + extra + 1, 1))
    buffer->failed = true;
  return !buffer->failed;
}

void buffer_append(buffer_t *buffer, const void *bytes, size_t size) {
  if (!make_room(buffer, size)) return;
  if (size) memcpy(buffer->data + buffer->size, bytes, size);
  buffer->size += size;
  buffer->data[buffer->size] = '\0';
}

void buffer_vprintf(buffer_t *buffer, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  int length = vsnprintf(NULL, 0, format, arguments);
  if (length < 0)
    buffer->failed = true;
  else if (make_room(buffer, (size_t)length))
    buffer->size +=
        (size_t)vsnprintf(buffer->data + buffer->size, (size_t)length + 1, format, again);
  va_end(again);
}

void buffer_printf(buffer_t *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_vprintf(buffer, format, arguments);
  va_end(arguments);
}

const char *buffer_text(const buffer_t *buffer) { return buffer->data ? buffer->data : ""; }

void buffer_free(buffer_t *buffer) {
  free(buffer->data);
  *buffer = (buffer_t){0};
}

buffer_t *texts_add(texts_t *texts, const char *text) {
  buffer_t copy = {0}, *added = NULL;
  buffer_append(&copy, text, strlen(text));
  if (!copy.failed)
    added = array_add(&texts->items, &texts->count, &texts->capacity, &copy, sizeof copy);
  if (!added) buffer_free(&copy);
  return added;
}

bool texts_have(const texts_t *texts, const char *text) {
  for (size_t i = texts->count; i > 0; i--)
    if (strcmp(texts->items[i - 1].data, text) == 0) return true;
  return false;
}

void texts_free(texts_t *texts) {
  for (size_t i = 0; i < texts->count; i++) buffer_free(&texts->items[i]);
  free(texts->items);
  *texts = (texts_t){0};
}
