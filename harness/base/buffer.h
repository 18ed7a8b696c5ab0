/* A growing run of bytes or text. Start from `buffer_t buffer = {0}`.
 *
 * Running out of memory is remembered in `failed`, so a writer checks once, at the end. */
#pragma once

#include "base/problem.h"

typedef struct {
  char *data; /* Followed by a zero byte once anything has been added. */
  size_t size, capacity;
  bool failed;
} buffer_t;

void buffer_append(buffer_t *buffer, const void *bytes, size_t size);
void buffer_printf(buffer_t *buffer, const char *format, ...) PRINTF_LIKE(2);
__attribute__((format(printf, 2, 0))) void buffer_vprintf(buffer_t *buffer, const char *format,
                                                          va_list arguments);

/* The contents as a string; never NULL. */
const char *buffer_text(const buffer_t *buffer);

void buffer_free(buffer_t *buffer);

/* A local variable of a scoped_ type is freed at the end of its block, but not by a longjmp. */
#define scoped_buffer_t buffer_t __attribute__((cleanup(buffer_free)))

/* A list of texts. Start from zeros. */
typedef struct {
  buffer_t *items;
  size_t count, capacity;
} texts_t;

/* Appends a copy of the text. Returns it, or NULL when memory runs out. */
buffer_t *texts_add(texts_t *texts, const char *text);
bool texts_have(const texts_t *texts, const char *text);
static inline bool texts_add_once(texts_t *texts, const char *text) {
  return texts_have(texts, text) || texts_add(texts, text);
}
void texts_free(texts_t *texts);
#define scoped_texts_t texts_t __attribute__((cleanup(texts_free)))
