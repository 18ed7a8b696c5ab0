/* Text files as people save them, and the lines of a text. */
#pragma once

#include "base/buffer.h"

/* Appends the text as UTF-8 with no byte order mark, and with every line ending as one LF. It may
 * come as UTF-16 with a mark; any other bytes stay as they are. The problem starts with `name`. */
bool text_decode(const char *name, const void *bytes, size_t size, buffer_t *text,
                 problem_t *problem);
/* The same, but a zero byte is refused, so that the text can be read as one string. */
bool text_decode_string(const char *name, const void *bytes, size_t size, buffer_t *text,
                        problem_t *problem);
/* As text_decode, for a file of at most `size_limit` bytes. */
bool text_read(const char *path, size_t size_limit, buffer_t *text, problem_t *problem);

/* for (text_line_t line = text_lines(bytes, size); text_next_line(&line);) ... */
typedef struct {
  const char *start;
  size_t size;   /* Without its LF or CRLF. */
  size_t number; /* From 1. */
  const char *next, *end;
} text_line_t;

static inline text_line_t text_lines(const char *bytes, size_t size) {
  return (text_line_t){.next = bytes, .end = size ? bytes + size : bytes};
}
bool text_next_line(text_line_t *line);
/* Makes the line a string, by writing over its ending. Only for the text of a buffer_t. */
static inline char *text_cut_line(const text_line_t *line) {
  char *start = (char *)line->start;
  start[line->size] = '\0';
  return start;
}

/* Appends each line after the indent, and ends it with a line feed. */
void text_indent(buffer_t *out, const char *indent, const char *bytes, size_t size);
/* The same, but the first line gets no indent. */
void text_hang(buffer_t *out, const char *indent, const char *bytes, size_t size);
