#include "game/explore/novelty.h"

#include <stdlib.h>
#include <string.h>

#include "program/isa/instruction.h"

enum { VALUES = 256 };

typedef struct {
  uint16_t word, values;
} compare_site_t;

typedef struct {
  uint16_t lowest, highest;
  uint32_t times_passed;
} extremes_t;

struct novelty_tracker {
  jig_t *jig;
  probe_novelty_t probe;
  uint32_t branches_taken, values_taken;

  compare_site_t comparisons[FLASH_WORDS];
  size_t comparison_count;

  const bool *targets;
  uint8_t directions[FLASH_WORDS]; /* How many of a target's have been seen. */
  novelty_t at_target;

  size_t static_size;
  uint8_t ram[RAM_BYTES + sizeof(uint64_t)]; /* As last seen, and zeros after the static data. */
  extremes_t extremes[RAM_BYTES];
};

static void find_comparisons(novelty_tracker_t *tracker, const image_t *image) {
  for (uint16_t word = 0; word < image->flash_used / 2; word++) {
    operation_t operation = instruction_decode(image->flash, word).operation;
    if (operation == OP_CP || operation == OP_CPI || operation == OP_CPSE)
      tracker->comparisons[tracker->comparison_count++].word = word;
  }
}

static uint16_t word_at(const uint8_t *bytes) { return (uint16_t)(bytes[0] | bytes[1] << 8); }

novelty_tracker_t *novelty_open(jig_t *jig, const bool *targets) {
  novelty_tracker_t *tracker = calloc(1, sizeof *tracker);
  if (!tracker) return NULL;
  tracker->jig = jig;
  tracker->targets = targets;
  find_comparisons(tracker, jig_image(jig));
  tracker->static_size = jig_static_size(jig);
  for (size_t i = 0; i < RAM_BYTES; i++) tracker->extremes[i].lowest = UINT16_MAX;
  jig_probes(jig)->novelty = &tracker->probe;
  return tracker;
}

void novelty_close(novelty_tracker_t *tracker) {
  if (tracker) jig_probes(tracker->jig)->novelty = NULL;
  free(tracker);
}

probe_novelty_t *novelty_probe(novelty_tracker_t *tracker) { return &tracker->probe; }

static void keep_if_rarer(novelty_t *novelty, uint32_t site, uint32_t count) {
  if (novelty->count == 0 || count < novelty->count) *novelty = (novelty_t){site, count};
}

bool novelty_take_branch(novelty_tracker_t *tracker) {
  bool is_new = tracker->probe.branches_seen != tracker->branches_taken;
  tracker->branches_taken = tracker->probe.branches_seen;
  for (uint32_t word = 0; is_new && tracker->targets && word < FLASH_WORDS; word++) {
    uint8_t directions = tracker->probe.branch[word][0] + tracker->probe.branch[word][1];
    if (!tracker->targets[word] || directions <= tracker->directions[word]) continue;
    tracker->directions[word] = directions;
    keep_if_rarer(&tracker->at_target, word, directions);
  }
  return is_new;
}

novelty_t novelty_take_target(novelty_tracker_t *tracker) {
  novelty_t novelty = tracker->at_target;
  tracker->at_target = (novelty_t){0};
  return novelty;
}

static uint16_t count_values(const uint8_t seen[VALUES]) {
  uint16_t count = 0;
  for (size_t i = 0; i < VALUES; i++) count += seen[i];
  return count;
}

/* The probe only counts, so the sites are searched until all of the new values are found. */
novelty_t novelty_take_value(novelty_tracker_t *tracker) {
  novelty_t novelty = {0};
  uint32_t unfound = tracker->probe.values_seen - tracker->values_taken;
  tracker->values_taken = tracker->probe.values_seen;
  for (size_t i = 0; unfound > 0 && i < tracker->comparison_count; i++) {
    compare_site_t *site = &tracker->comparisons[i];
    if (site->values == VALUES) continue;
    uint16_t values = count_values(tracker->probe.compared[site->word]);
    if (values == site->values) continue;
    unfound -= (uint32_t)(values - site->values);
    site->values = values;
    keep_if_rarer(&novelty, site->word, values);
    if (tracker->targets && tracker->targets[site->word])
      keep_if_rarer(&tracker->at_target, site->word, values);
  }
  return novelty;
}

static bool passes_extreme(extremes_t *extremes, uint16_t value) {
  if (value >= extremes->lowest && value <= extremes->highest) return false;
  if (value < extremes->lowest) extremes->lowest = value;
  if (value > extremes->highest) extremes->highest = value;
  extremes->times_passed++;
  return true;
}

novelty_t novelty_take_extreme(novelty_tracker_t *tracker) {
  enum { STRIDE = sizeof(uint64_t) };
  novelty_t novelty = {0};
  uint8_t ram[sizeof tracker->ram] = {0};
  jig_read(tracker->jig, SPACE_DATA, RAM_START, ram, tracker->static_size);
  for (uint32_t from = 0; from < tracker->static_size; from += STRIDE) {
    if (memcmp(ram + from, tracker->ram + from, STRIDE) == 0) continue;
    for (uint32_t at = from; at < from + STRIDE; at++)
      if (ram[at] != tracker->ram[at] && passes_extreme(&tracker->extremes[at], word_at(ram + at)))
        keep_if_rarer(&novelty, FLASH_WORDS + at, tracker->extremes[at].times_passed);
  }
  memcpy(tracker->ram, ram, sizeof ram);
  return novelty;
}
