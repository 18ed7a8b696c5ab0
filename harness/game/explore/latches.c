#include "game/explore/latches.h"

#include "base/random.h"

static void read_static_data(jig_t *jig, uint64_t words[LATCH_WORDS]) {
  size_t size = jig_static_size(jig);
  jig_read(jig, SPACE_DATA, RAM_START, words, size < RAM_BYTES ? size : RAM_BYTES);
}

void latches_open(latches_t *latches, jig_t *jig) {
  *latches = (latches_t){.jig = jig};
  read_static_data(jig, latches->start);
}

latched_t latches_read(latches_t *latches, bool has_played_on) {
  uint64_t now[LATCH_WORDS] = {0};
  read_static_data(latches->jig, now);
  latched_t latched = {0};
  for (size_t i = 0; i < LATCH_WORDS; i++) {
    uint64_t changed = now[i] ^ latches->start[i];
    if (has_played_on) latches->ruled_out[i] |= latches->changed[i] & ~changed;
    latches->changed[i] = changed;
    uint64_t set = changed & ~latches->ruled_out[i];
    if (!set) continue;
    latched.count += (uint32_t)__builtin_popcountll(set);
    latched.hash = random_mix(latched.hash + i) ^ set;
  }
  return latched;
}
