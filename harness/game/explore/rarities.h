/* Tells which of the game's rare branch directions a turn has taken, such as that of touching a
 * door. One that is old news may still be worth a checkpoint in new surroundings.
 *
 * It works on the novelty probe: a rare direction's flag is cleared after each turn, so that the
 * game sets it again. The common ones stay set, and cost nothing. */
#pragma once

#include <stddef.h>

#include "machine/probe/probe.h"

enum { RARITIES_MOST = 2 * FLASH_WORDS };

/* Start from zeros. */
typedef struct {
  bool is_known[FLASH_WORDS][2];
  uint32_t known_count, turns;
  struct rarity {
    uint16_t word;
    bool is_taken;
    uint32_t turns_seen;
  } items[RARITIES_MOST];
  size_t count;
} rarities_t;

/* Call it after each turn. Returns a number for the rarest direction that the turn took, or 0 if
 * it took no rare one. It leaves the probe's count as it would have been. */
uint32_t rarities_update(rarities_t *rarities, probe_novelty_t *probe);
