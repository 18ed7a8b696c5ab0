#include "base/arena.h"

#include <libiberty/hashtab.h>
#include <stdlib.h>
#include <string.h>

/* One malloc each, so that the address sanitizer sees their edges. */
struct arena_block {
  struct arena_block *next;
  max_align_t bytes[];
};

void arena_free(arena_t *arena) {
  for (struct arena_block *block = arena->blocks, *next; block; block = next) {
    next = block->next;
    free(block);
  }
  *arena = (arena_t){0};
}

void *arena_allocate(arena_t *arena, size_t count, size_t size) {
  bool fits = !arena->failed && arena->used < ARENA_MOST_BYTES &&
              (size == 0 || count <= ARENA_MOST_BYTES / size);
  struct arena_block *block = fits ? calloc(1, sizeof *block + count * size) : NULL;
  if (!block) {
    arena->failed = true;
    return NULL;
  }
  block->next = arena->blocks;
  arena->blocks = block;
  arena->used += sizeof *block + count * size;
  return block->bytes;
}

void *arena_copy(arena_t *arena, const void *bytes, size_t size) {
  void *copy = arena_allocate(arena, 1, size);
  return copy && size ? memcpy(copy, bytes, size) : copy;
}

const char *arena_printf(arena_t *arena, const char *format, ...) {
  char text[4096];
  FORMAT_INTO(text, format);
  const char *copy = arena_copy(arena, text, strlen(text) + 1);
  return copy ? copy : "";
}

void *list_add(arena_t *arena, list_t *list, void *item) {
  if (!item) return NULL;
  if (list->count == list->capacity) {
    size_t capacity = 2 * list->capacity + 4;
    void **items = arena_allocate(arena, capacity, sizeof *items);
    if (!items) return NULL;
    if (list->count) memcpy(items, list->items, list->count * sizeof *items);
    list->items = items;
    list->capacity = capacity;
  }
  return list->items[list->count++] = item;
}

typedef struct {
  const void *key;
  size_t size;
  void *value;
} pair_t;

static hashval_t hash_pair(const void *entry) {
  const pair_t *pair = entry;
  return iterative_hash(pair->key, pair->size, 0);
}

static int same_key(const void *first, const void *second) {
  const pair_t *a = first, *b = second;
  return a->size == b->size && memcmp(a->key, b->key, a->size) == 0;
}

static void *allocate_for_table(void *arena, size_t count, size_t size) {
  return arena_allocate(arena, count, size);
}

static void leave_to_arena(void *arena, void *bytes) { (void)arena, (void)bytes; }

void *map_get(const map_t *map, const void *key, size_t size) {
  const pair_t *pair = map->table ? htab_find(map->table, &(pair_t){key, size, NULL}) : NULL;
  return pair ? pair->value : NULL;
}

void map_put(arena_t *arena, map_t *map, const void *key, size_t size, void *value) {
  if (!map->table)
    map->table = htab_create_alloc_ex(64, hash_pair, same_key, NULL, arena, allocate_for_table,
                                      leave_to_arena);
  pair_t *pair =
      arena_copy(arena, &(pair_t){arena_copy(arena, key, size), size, value}, sizeof *pair);
  void **slot = arena->failed ? NULL : htab_find_slot(map->table, pair, INSERT);
  if (slot) *slot = pair;
}
