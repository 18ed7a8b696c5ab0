/* A set of 64-bit hashes. Start from zeros. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint64_t *slots;
  size_t count, capacity;
  bool failed; /* Memory ran out, and keys were left out. */
} key_set_t;

/* True if the key is new. */
bool key_set_add(key_set_t *set, uint64_t key);
void key_set_free(key_set_t *set);
