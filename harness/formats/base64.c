#include "formats/base64.h"

#include <string.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void base64_encode(buffer_t *text, const void *bytes, size_t size) {
  const uint8_t *next = bytes;
  for (size_t at = 0; at < size; at += 3) {
    uint32_t bits = 0;
    for (size_t i = at; i < at + 3; i++) bits = bits << 8 | (i < size ? next[i] : 0U);
    char group[] = "====";
    for (size_t i = 0; i < 4 && i <= size - at; i++) group[i] = digits[bits >> (18 - 6 * i) & 63];
    buffer_append(text, group, 4);
  }
}

bool base64_decode(buffer_t *bytes, const char *text) {
  uint32_t bits = 0;
  for (int held = 0; *text && *text != '='; text++) {
    const char *digit = strchr(digits, *text);
    if (!digit) return false;
    bits = bits << 6 | (uint32_t)(digit - digits);
    held += 6;
    if (held < 8) continue;
    held -= 8;
    buffer_append(bytes, &(uint8_t){(uint8_t)(bits >> held)}, 1);
  }
  return !bytes->failed;
}
