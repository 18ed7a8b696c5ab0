#include "game/explore/key_set.h"

#include <stdlib.h>

#include "base/random.h"

enum { FIRST_CAPACITY = 64 };

/* A free slot holds 0. */
static uint64_t *find_slot(const key_set_t *set, uint64_t mixed) {
  size_t at = (mixed >> 1) % set->capacity;
  while (set->slots[at] && set->slots[at] != mixed) at = (at + 1) % set->capacity;
  return &set->slots[at];
}

static bool grow(key_set_t *set) {
  key_set_t larger = *set;
  larger.capacity = set->capacity ? 2 * set->capacity : FIRST_CAPACITY;
  larger.slots = calloc(larger.capacity, sizeof *larger.slots);
  if (!larger.slots) return false;
  for (size_t i = 0; i < set->capacity; i++)
    if (set->slots[i]) *find_slot(&larger, set->slots[i]) = set->slots[i];
  free(set->slots);
  *set = larger;
  return true;
}

bool key_set_add(key_set_t *set, uint64_t key) {
  if (2 * set->count >= set->capacity && !grow(set)) {
    set->failed = true;
    return false;
  }
  uint64_t mixed = random_mix(key) | 1, *slot = find_slot(set, mixed);
  if (*slot) return false;
  *slot = mixed;
  set->count++;
  return true;
}

void key_set_free(key_set_t *set) {
  free(set->slots);
  *set = (key_set_t){0};
}
