/* Whole numbers in few bytes: seven bits to a byte, whose eighth says that more follow. */
#pragma once

#include <stdint.h>

enum { VARINT_MOST_BYTES = 10 };

/* Returns the end of what it wrote. */
static inline uint8_t *varint_write(uint8_t *bytes, uint64_t number) {
  for (; number >= 0x80; number >>= 7) *bytes++ = (uint8_t)(number | 0x80);
  *bytes++ = (uint8_t)number;
  return bytes;
}

static inline uint64_t varint_read(const uint8_t **bytes) {
  uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    number |= (uint64_t)(**bytes & 0x7F) << shift;
    if (*(*bytes)++ < 0x80) return number;
  }
}
