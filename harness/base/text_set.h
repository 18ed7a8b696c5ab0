/* Texts, each kept once, in the order added. Start from zeros. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

typedef struct {
  texts_t texts;
  arena_t arena;
  map_t map;
} text_set_t;

/* False when memory runs out. */
bool text_set_add(text_set_t *set, const char *text);
bool text_set_has(const text_set_t *set, const char *text);
void text_set_free(text_set_t *set);
#define scoped_text_set_t text_set_t __attribute__((cleanup(text_set_free)))
