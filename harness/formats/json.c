#include "formats/json.h"

static int append_chunk(const char *chunk, size_t size, void *text) {
  buffer_append(text, chunk, size);
  return 0;
}

void json_text_append(buffer_t *text, const json_t *value, size_t flags) {
  if (!value || json_dump_callback(value, append_chunk, text, flags) != 0) text->failed = true;
}
