/* Seeded random numbers and hashes (SplitMix64), which are the same on every machine. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint64_t state;
} random_t;

static inline uint64_t random_mix(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31);
}

static inline uint64_t random_next(random_t *random) {
  return random_mix(random->state += 0x9E3779B97F4A7C15U);
}

/* From 0 to bound - 1. */
static inline uint32_t random_below(random_t *random, uint32_t bound) {
  return (uint32_t)(((random_next(random) >> 32) * bound) >> 32);
}

/* Folds bytes into a hash. */
static inline uint64_t random_hash(uint64_t hash, const void *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) hash = random_mix(hash + ((const uint8_t *)bytes)[i] + 1);
  return hash;
}
