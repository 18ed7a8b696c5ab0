#include "formats/json.h"

#include <unistr.h>

json_t *json_of_bytes(const char *bytes, size_t size) {
  const uint8_t *at = (const uint8_t *)bytes, *end = at + size;
  scoped_buffer_t valid = {0};
  for (const uint8_t *bad; (bad = u8_check(at, (size_t)(end - at))); at = bad + 1) {
    buffer_append(&valid, at, (size_t)(bad - at));
    buffer_printf(&valid, "\\x%02X", *bad);
  }
  buffer_append(&valid, at, (size_t)(end - at));
  return valid.failed ? NULL : json_stringn_nocheck(valid.data, valid.size);
}

static int append_chunk(const char *chunk, size_t size, void *text) {
  buffer_append(text, chunk, size);
  return 0;
}

void json_write(buffer_t *text, json_t *value, size_t flags) {
  if (!value || json_dump_callback(value, append_chunk, text, flags) != 0) text->failed = true;
  json_decref(value);
}

json_t *json_with(json_t *object, const char *key, json_t *value) {
  if (json_object_set_new(object, key, value) == 0) return object;
  json_decref(object);
  return NULL;
}

json_t *json_plus(json_t *array, json_t *value) {
  if (json_array_append_new(array, value) == 0) return array;
  json_decref(array);
  return NULL;
}

/* Line breaks are kept, for the line numbers of errors. */
static void blank_comments(buffer_t *text) {
  bool in_string = false;
  for (char *at = text->data, *end = at + text->size; at < end; at++) {
    if (in_string && *at == '\\')
      at++;
    else if (*at == '"')
      in_string = !in_string;
    else if (!in_string && at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
      const char *closer = at[1] == '/' ? "\n" : "*/", *found = strstr(at + 2, closer);
      for (const char *last = found ? found + strlen(closer) : end; at < last; at++)
        if (*at != '\n') *at = ' ';
      at--;
    }
  }
}

void json_forgive(buffer_t *text, buffer_t *json) {
  if (text->size) blank_comments(text);
  bool in_string = false, is_escaped = false;
  for (size_t at = 0; at < text->size;) {
    ucs4_t code;
    int length = u8_mbtoucr(&code, (const uint8_t *)text->data + at, text->size - at);
    if (length < 0) code = (uint8_t)text->data[at];
    at += length < 0 ? 1 : (size_t)length;
    bool is_last_comma = !in_string && code == ',' &&
                         strspn(text->data + at + strspn(text->data + at, " \t\n"), "}]");
    if (is_last_comma || (in_string && code < ' ')) code = ' ';
    in_string ^= code == '"' && !is_escaped;
    is_escaped = code == '\\' && !is_escaped;
    uint8_t bytes[4];
    buffer_append(json, bytes, (size_t)u8_uctomb(bytes, code, sizeof bytes));
  }
}
