/* Helpers for plain C arrays, fixed or growing. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For qsort: -1, 0 or 1 as `a` is less than, equal to or greater than `b`. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Makes room for `needed` items in the malloc'd array whose pointer is at `items_address`.
 * Returns false, leaving the array as it was, when memory runs out. */
bool array_reserve(void *items_address, size_t *capacity, size_t needed, size_t item_size);

/* Appends a copy of the item to such an array, or zeros for NULL, and returns it. NULL when memory
 * runs out. */
void *array_add(void *items_address, size_t *count, size_t *capacity, const void *item,
                size_t size);
