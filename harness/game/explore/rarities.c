#include "game/explore/rarities.h"

enum { LEAST_TURNS_APART = 16, TURNS_OF_GRACE = 64 };

static void add_new(rarities_t *rarities, const probe_novelty_t *probe) {
  for (unsigned word = 0; word < FLASH_WORDS; word++)
    for (int is_taken = 0; is_taken < 2; is_taken++) {
      if (!probe->branch[word][is_taken] || rarities->is_known[word][is_taken]) continue;
      rarities->is_known[word][is_taken] = true;
      rarities->items[rarities->count++] = (struct rarity){(uint16_t)word, is_taken, 0};
    }
  rarities->known_count = probe->branches_seen;
}

uint32_t rarities_update(rarities_t *rarities, probe_novelty_t *probe) {
  rarities->turns++;
  uint32_t rarest = 0, fewest_turns = UINT32_MAX;
  for (size_t i = 0; i < rarities->count; i++) {
    struct rarity *item = &rarities->items[i];
    uint8_t *flag = &probe->branch[item->word][item->is_taken];
    if (!*flag) continue;
    probe->branches_seen -= item->turns_seen++ > 0;
    if (item->turns_seen > TURNS_OF_GRACE + rarities->turns / LEAST_TURNS_APART) {
      *item = rarities->items[--rarities->count];
      i--;
      continue;
    }
    *flag = 0;
    if (item->turns_seen >= fewest_turns) continue;
    fewest_turns = item->turns_seen;
    rarest = 2U * item->word + item->is_taken + 1;
  }
  if (probe->branches_seen != rarities->known_count) add_new(rarities, probe);
  return rarest;
}
