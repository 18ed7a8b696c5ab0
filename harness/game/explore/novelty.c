#include "game/explore/novelty.h"

#include <stdlib.h>
#include <string.h>

#include "program/isa/instruction.h"

enum { RAM_BYTES = RAM_END - RAM_START, VALUES = 256 };

typedef struct {
  uint16_t word, values;
} comparison_t;

typedef struct {
  uint16_t lowest, highest;
  uint32_t records;
} range_t;

struct novelty {
  jig_t *jig;
  probe_novelty_t probe;
  uint32_t branches_taken, values_taken;

  comparison_t comparisons[FLASH_WORDS];
  size_t comparison_count;

  size_t static_size;
  uint8_t ram[RAM_BYTES + sizeof(uint64_t)]; /* As last seen, and zeros after the static data. */
  range_t ranges[RAM_BYTES];
};

static void find_comparisons(novelty_t *novelty, const image_t *image) {
  for (uint16_t word = 0; word < image->flash_used / 2; word++) {
    operation_t operation = instruction_decode(image->flash, word).operation;
    if (operation == OP_CP || operation == OP_CPI || operation == OP_CPSE)
      novelty->comparisons[novelty->comparison_count++].word = word;
  }
}

static uint16_t word_at(const uint8_t *bytes) { return (uint16_t)(bytes[0] | bytes[1] << 8); }

novelty_t *novelty_open(jig_t *jig) {
  novelty_t *novelty = calloc(1, sizeof *novelty);
  if (!novelty) return NULL;
  novelty->jig = jig;
  find_comparisons(novelty, jig_image(jig));
  novelty->static_size = jig_static_size(jig) < RAM_BYTES ? jig_static_size(jig) : RAM_BYTES;
  for (size_t i = 0; i < RAM_BYTES; i++) novelty->ranges[i].lowest = UINT16_MAX;
  jig_probes(jig)->novelty = &novelty->probe;
  return novelty;
}

void novelty_close(novelty_t *novelty) {
  if (novelty) jig_probes(novelty->jig)->novelty = NULL;
  free(novelty);
}

const probe_novelty_t *novelty_probe(const novelty_t *novelty) { return &novelty->probe; }

bool novelty_take_branch(novelty_t *novelty) {
  bool is_new = novelty->probe.branches_seen != novelty->branches_taken;
  novelty->branches_taken = novelty->probe.branches_seen;
  return is_new;
}

static void keep_quieter(news_t *news, uint32_t site, uint32_t count) {
  if (news->count == 0 || count < news->count) *news = (news_t){site, count};
}

static uint16_t count_values(const uint8_t seen[VALUES]) {
  uint16_t count = 0;
  for (size_t i = 0; i < VALUES; i++) count += seen[i];
  return count;
}

/* The probe only counts, so the sites are searched until all of the new values are found. */
news_t novelty_take_value(novelty_t *novelty) {
  news_t news = {0};
  uint32_t unfound = novelty->probe.values_seen - novelty->values_taken;
  novelty->values_taken = novelty->probe.values_seen;
  for (size_t i = 0; unfound > 0 && i < novelty->comparison_count; i++) {
    comparison_t *site = &novelty->comparisons[i];
    if (site->values == VALUES) continue;
    uint16_t values = count_values(novelty->probe.compared[site->word]);
    if (values == site->values) continue;
    unfound -= (uint32_t)(values - site->values);
    site->values = values;
    keep_quieter(&news, site->word, values);
  }
  return news;
}

static bool sets_record(range_t *range, uint16_t value) {
  if (value >= range->lowest && value <= range->highest) return false;
  if (value < range->lowest) range->lowest = value;
  if (value > range->highest) range->highest = value;
  range->records++;
  return true;
}

news_t novelty_take_record(novelty_t *novelty) {
  enum { STRIDE = sizeof(uint64_t) };
  news_t news = {0};
  uint8_t ram[sizeof novelty->ram] = {0};
  jig_read(novelty->jig, SPACE_DATA, RAM_START, ram, novelty->static_size);
  for (uint32_t from = 0; from < novelty->static_size; from += STRIDE) {
    if (memcmp(ram + from, novelty->ram + from, STRIDE) == 0) continue;
    for (uint32_t at = from; at < from + STRIDE; at++)
      if (ram[at] != novelty->ram[at] && sets_record(&novelty->ranges[at], word_at(ram + at)))
        keep_quieter(&news, FLASH_WORDS + at, novelty->ranges[at].records);
  }
  memcpy(novelty->ram, ram, sizeof ram);
  return news;
}
