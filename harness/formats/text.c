#include "formats/text.h"

#include <stdint.h>

enum { BYTE_ORDER_MARK = 0xFEFF, REPLACEMENT = 0xFFFD };

static void append_utf8(buffer_t *text, unsigned code) {
  if (code >= 0xD800 && code < 0xE000) code = REPLACEMENT;
  uint8_t bytes[3] = {(uint8_t)code};
  size_t count = code < 0x80 ? 1 : code < 0x800 ? 2 : 3;
  for (size_t i = count - 1; i > 0; i--, code >>= 6) bytes[i] = 0x80 | (code & 0x3F);
  if (count > 1) bytes[0] = (uint8_t)((count == 2 ? 0xC0 : 0xE0) | code);
  buffer_append(text, bytes, count);
}

/* The length of the UTF-8 sequence here, or 0 if there is none. */
static size_t sequence_length(const uint8_t *bytes, size_t size) {
  if (bytes[0] < 0xC2 || bytes[0] > 0xF4) return 0;
  size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
  for (size_t i = 1; i < length; i++)
    if (i >= size || (bytes[i] & 0xC0) != 0x80) return 0;
  return length;
}

void encoding_normalise(const void *bytes, size_t size, buffer_t *text) {
  const uint8_t *in = bytes;
  bool little = size >= 2 && (in[0] | in[1] << 8) == BYTE_ORDER_MARK;
  bool wide = little || (size >= 2 && (in[0] << 8 | in[1]) == BYTE_ORDER_MARK);
  bool marked = size >= 3 && in[0] == 0xEF && in[1] == 0xBB && in[2] == 0xBF;
  size_t unit = wide ? 2 : 1;
  unsigned previous = 0;
  for (size_t at = wide ? 2 : marked ? 3 : 0; at + unit <= size; at += unit) {
    unsigned code = wide ? (unsigned)(in[at + little] << 8 | in[at + !little]) : in[at];
    size_t length = wide ? 0 : sequence_length(in + at, size - at);
    if (length) {
      buffer_append(text, in + at, length);
      at += length - 1;
    } else if (code != '\n' || previous != '\r') {
      append_utf8(text, code == '\r' ? '\n' : code);
    }
    previous = code;
  }
}
