#include "base/text_set.h"

#include <string.h>

bool text_set_add(text_set_t *set, const char *text) {
  if (text_set_has(set, text)) return true;
  const buffer_t *added = texts_add(&set->texts, text);
  if (added) map_put(&set->arena, &set->map, text, added->size, added->data);
  return added && !set->arena.failed;
}

bool text_set_has(const text_set_t *set, const char *text) {
  return map_get(&set->map, text, strlen(text));
}

void text_set_free(text_set_t *set) {
  texts_free(&set->texts);
  arena_free(&set->arena);
  set->map = (map_t){0};
}
