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
