#include "formats/escape.h"

#include <stdint.h>
#include <string.h>

static size_t decode(const char *bytes, size_t size, uint32_t *character) {
  static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
  uint8_t first = (uint8_t)bytes[0];
  *character = first;
  if (first < 0x80) return 1;
  size_t length = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : 2;
  if (first < 0xC0 || first > 0xF4 || length > size) return 0;

  *character = first & (0x7FU >> length);
  for (size_t i = 1; i < length; i++) {
    if ((bytes[i] & 0xC0) != 0x80) return 0;
    *character = *character << 6 | (bytes[i] & 0x3F);
  }
  bool surrogate = *character >= 0xD800 && *character <= 0xDFFF;
  return *character < least[length] || *character > 0x10FFFF || surrogate ? 0 : length;
}

size_t escape_character_size(const char *bytes, size_t size) {
  uint32_t character;
  return decode(bytes, size, &character);
}

static bool is_unprintable(uint32_t character) {
  if (character == '\t' || character == '\n') return false;
  bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
  bool reorders =
      (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
  return control || reorders || character == 0xFFFE || character == 0xFFFF;
}

static void escape_ascii(buffer_t *out, escape_style_t style, char character) {
  static const struct {
    const char *special;
    bool percent;
  } styles[] = {
      [ESCAPE_TEXT] = {""},
      [ESCAPE_LINE] = {""},
      [ESCAPE_XML] = {"<>&\"'\t"},
      [ESCAPE_MARKDOWN] = {"<>&\\`*_[]|~#$@!:"},
      [ESCAPE_ANNOTATION] = {"%\n", .percent = true},
      [ESCAPE_ANNOTATION_PROPERTY] = {"%\n:,", .percent = true},
  };
  if (character == '\n' && (style == ESCAPE_LINE || style == ESCAPE_MARKDOWN))
    buffer_append(out, "\\n", 2);
  else if (!strchr(styles[style].special, character))
    buffer_append(out, &character, 1);
  else
    buffer_printf(out, styles[style].percent ? "%%%02X" : "&#%d;", character);
}

/* GitHub Actions obeys "::" at the start of a line of its log, however indented, and "##["
 * anywhere. */
static bool starts_command(const char *bytes, size_t size, bool line_is_blank) {
  return (line_is_blank && size >= 2 && memcmp(bytes, "::", 2) == 0) ||
         (size >= 3 && memcmp(bytes, "##[", 3) == 0);
}

void escape_bytes(buffer_t *out, escape_style_t style, const char *bytes, size_t size) {
  bool for_log = style == ESCAPE_TEXT || style == ESCAPE_LINE, line_is_blank = true;
  for (size_t at = 0, length; at < size; at += length ? length : 1) {
    uint32_t character;
    length = decode(bytes + at, size - at, &character);
    bool is_command = for_log && starts_command(bytes + at, size - at, line_is_blank);
    if (bytes[at] == '\n' || (character > ' ' && character < 0x7F))
      line_is_blank = bytes[at] == '\n';
    if (length == 0 || is_command || (length == 1 && is_unprintable(character)))
      buffer_printf(out, "\\x%02X", (uint8_t)bytes[at]);
    else if (is_unprintable(character))
      buffer_printf(out, "\\u{%X}", character);
    else if (length == 1)
      escape_ascii(out, style, bytes[at]);
    else
      buffer_append(out, bytes + at, length);
  }
}
