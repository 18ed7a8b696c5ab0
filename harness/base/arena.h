/* Memory that is freed all at once, and the lists and maps that live in it. Start from zeros.
 *
 * Running out is remembered in `failed`, so a reader checks once, at the end. Until then additions
 * are dropped, and strings come back empty. */
#pragma once

#include "base/problem.h"

/* A file of a few megabytes could otherwise describe gigabytes of names and members. */
enum { ARENA_MOST_BYTES = 256 << 20 };

typedef struct {
  struct arena_block *blocks;
  size_t used;
  bool failed;
} arena_t;

void arena_free(arena_t *arena);

/* Zeroed, or a copy of `bytes`. NULL on failure. */
void *arena_allocate(arena_t *arena, size_t count, size_t size);
void *arena_copy(arena_t *arena, const void *bytes, size_t size);
const char *arena_printf(arena_t *arena, const char *format, ...) PRINTF_LIKE(2);

/* Pointers, in the order added. */
typedef struct {
  void **items;
  size_t count, capacity;
} list_t;

/* Returns the item, or NULL if it could not be added or was NULL. */
void *list_add(arena_t *arena, list_t *list, void *item);
static inline void *list_at(const list_t *list, size_t index) {
  return index < list->count ? list->items[index] : NULL;
}

/* From runs of bytes, which it copies, to pointers. */
typedef struct {
  struct htab *table;
} map_t;

void *map_get(const map_t *map, const void *key, size_t size);
void map_put(arena_t *arena, map_t *map, const void *key, size_t size, void *value);
