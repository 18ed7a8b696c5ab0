#include "formats/escape.h"

#include "os/system.h"

#include <ctype.h>
#include <string.h>
#include <unistr.h>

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
    ucs4_t character;
    int decoded = u8_mbtoucr(&character, (const uint8_t *)bytes + at, size - at);
    length = decoded > 0 ? (size_t)decoded : 0;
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

void escape_shell_word(buffer_t *text, const char *word) {
  size_t size = strlen(word);
  bool plain = size > 0;
  for (size_t i = 0; i < size; i++)
    plain = plain && (isalnum((unsigned char)word[i]) || strchr("+,-./:=@_", word[i]));
  const char *quote = plain ? "" : system_has_unix_shell ? "'" : "\"";
  const char *inner_quote = system_has_unix_shell ? "'\\''" : "\\\"";
  buffer_printf(text, " %s", quote);
  for (const char *at = word; *at; at++)
    buffer_append(text, *at == *quote ? inner_quote : at, *at == *quote ? strlen(inner_quote) : 1);
  buffer_printf(text, "%s", quote);
}

void escape_lua_string(buffer_t *text, const char *bytes, size_t size) {
  buffer_printf(text, "\"");
  for (size_t i = 0; i < size; i++) {
    unsigned char byte = (unsigned char)bytes[i];
    if (byte == '"' || byte == '\\')
      buffer_printf(text, "\\%c", byte);
    else if (byte == '\n' || byte == '\r' || byte == '\t')
      buffer_printf(text, "\\%c", byte == '\n' ? 'n' : byte == '\r' ? 'r' : 't');
    else if (byte < ' ' || byte == 0x7F)
      buffer_printf(text, "\\x%02X", byte);
    else
      buffer_append(text, &byte, 1);
  }
  buffer_printf(text, "\"");
}
