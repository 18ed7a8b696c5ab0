#include "formats/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistr.h>

#include "os/file.h"

enum { BYTE_ORDER_MARK = 0xFEFF };

/* Each CR is a line ending, but for those that come just before an LF. */
static void append_lines(buffer_t *text, const char *at, size_t size) {
  if (size >= 3 && memcmp(at, "\xEF\xBB\xBF", 3) == 0) at += 3, size -= 3;
  const char *end = at + size;
  for (const char *returns; (returns = memchr(at, '\r', (size_t)(end - at)));) {
    buffer_append(text, at, (size_t)(returns - at));
    for (at = returns; at < end && *at == '\r';) at++;
    for (; (at == end || *at != '\n') && returns < at; returns++) buffer_append(text, "\n", 1);
  }
  buffer_append(text, at, (size_t)(end - at));
}

/* Windows PowerShell's `>` and Notepad's "Unicode" both write UTF-16. It is converted by
 * libunistring, because iconv lacks UTF-16 in a static build. */
bool text_decode(const char *name, const void *bytes, size_t size, buffer_t *text,
                 problem_t *problem) {
  const uint8_t *in = size ? bytes : (const void *)"";
  bool is_little = size >= 2 && (in[0] | in[1] << 8) == BYTE_ORDER_MARK;
  uint8_t *converted = NULL;
  if (is_little || (size >= 2 && (in[0] << 8 | in[1]) == BYTE_ORDER_MARK)) {
    uint16_t *units = size % 2 ? NULL : malloc(size);
    for (size_t i = 0; units && i < size; i += 2)
      units[i / 2] = (uint16_t)(in[i + is_little] << 8 | in[i + !is_little]);
    in = converted = units ? u16_to_u8(units, size / 2, NULL, &size) : NULL;
    free(units);
    if (!converted) return problem_set(problem, "%s: is not a text file", name);
  }
  append_lines(text, (const char *)in, size);
  free(converted);
  return !text->failed || problem_set(problem, "%s: out of memory", name);
}

bool text_decode_string(const char *name, const void *bytes, size_t size, buffer_t *text,
                        problem_t *problem) {
  return text_decode(name, bytes, size, text, problem) &&
         (strlen(text->data) == text->size || problem_set(problem, "%s: is not a text file", name));
}

bool text_read(const char *path, size_t size_limit, buffer_t *text, problem_t *problem) {
  scoped_buffer_t bytes = {0};
  return file_read(path, size_limit, &bytes, problem) &&
         text_decode(path, bytes.data, bytes.size, text, problem);
}

bool text_next_line(text_line_t *line) {
  if (line->next == line->end) return false;
  line->start = line->next;
  const char *feed = memchr(line->start, '\n', (size_t)(line->end - line->start));
  line->next = feed ? feed + 1 : line->end;
  line->size = (size_t)((feed ? feed : line->end) - line->start);
  line->size -= line->size > 0 && line->start[line->size - 1] == '\r';
  line->number++;
  return true;
}

void text_indent(buffer_t *out, const char *indent, const char *bytes, size_t size) {
  for (text_line_t line = text_lines(bytes, size); text_next_line(&line);) {
    buffer_printf(out, "%s", indent);
    buffer_append(out, line.start, line.size);
    buffer_append(out, "\n", 1);
  }
}

void text_hang(buffer_t *out, const char *indent, const char *bytes, size_t size) {
  for (text_line_t line = text_lines(bytes, size); text_next_line(&line);)
    buffer_printf(out, "%s%.*s\n", line.number > 1 ? indent : "", (int)line.size, line.start);
}
