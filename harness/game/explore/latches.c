#include "game/explore/latches.h"

#include "base/random.h"

static void read_static_data(jig_t *jig, uint64_t words[LATCH_WORDS]) {
  jig_read(jig, SPACE_DATA, RAM_START, words, jig_static_size(jig));
}

void latches_open(latches_t *latches, jig_t *jig) {
  *latches = (latches_t){.jig = jig};
  read_static_data(jig, latches->start);
}

latched_t latches_read(latches_t *latches, since_t since) {
  uint64_t now[LATCH_WORDS] = {0};
  read_static_data(latches->jig, now);
  latched_t latched = {0};
  uint64_t carry = 0;
  for (size_t i = 0; i < LATCH_WORDS; i++) {
    uint64_t changed = now[i] ^ latches->start[i];
    uint64_t flipped = changed ^ latches->changed[i], *ruled_out = &latches->ruled_out[i];
    if (since != SINCE_RESTART) {
      *ruled_out |= flipped & (since == SINCE_PLAY ? ~changed : changed);
      /* The high bits of a clock would pass for latches, but each is set by a carry. */
      *ruled_out |= flipped & ((flipped & *ruled_out) << 1 | carry);
      carry = (flipped & *ruled_out) >> 63;
    }
    latches->changed[i] = changed;
    uint64_t set = changed & ~*ruled_out;
    if (!set) continue;
    latched.count += (uint32_t)__builtin_popcountll(set);
    latched.hash = random_mix(latched.hash + i) ^ set;
  }
  return latched;
}
