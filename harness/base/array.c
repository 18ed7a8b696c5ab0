#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool array_reserve(void *items_address, size_t *capacity, size_t needed, size_t item_size) {
  if (needed <= *capacity) return true;
  size_t larger = *capacity ? *capacity * 2 : 8;
  if (larger < needed) larger = needed;

  void *items;
  memcpy(&items, items_address, sizeof items);
  items = larger <= SIZE_MAX / item_size ? realloc(items, larger * item_size) : NULL;
  if (!items) return false;
  memcpy(items_address, &items, sizeof items);
  *capacity = larger;
  return true;
}

void *array_add(void *items_address, size_t *count, size_t *capacity, const void *item,
                size_t size) {
  if (!array_reserve(items_address, capacity, *count + 1, size)) return NULL;
  char *items;
  memcpy(&items, items_address, sizeof items);
  char *added = items + (*count)++ * size;
  return item ? memcpy(added, item, size) : memset(added, 0, size);
}
