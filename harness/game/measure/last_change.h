/* Finds who last changed a place in RAM or the EEPROM, by replaying the game's past. A run that
 * never asks pays nothing.
 *
 * Every write of the last LAST_CHANGE_EXACT_FRAMES is seen. Before those it goes by the values at
 * the ends of frames, which is several times quicker, and misses a change that its frame undid. */
#pragma once

#include "game/jig/jig.h"

enum { LAST_CHANGE_EXACT_FRAMES = 256 };

typedef enum { CHANGED_NEVER, CHANGED_BY_GAME, CHANGED_BY_POKE, CHANGED_BY_RESET } changer_t;

typedef struct {
  changer_t by;
  uint64_t frame, cycle; /* The frame that was in progress, from 1. */
  uint16_t pc;
  probe_callers_t callers;
  object_t part; /* The scalar that changed: the place itself, a part of it, or one byte. */
  uint8_t before[SCALAR_MOST_BYTES], after[SCALAR_MOST_BYTES];
} change_t;

/* Looks back over at most `reach` frames. False when memory runs out. */
bool last_change_find(jig_t *jig, const object_t *place, uint64_t reach, heartbeat_t heartbeat,
                      change_t *change);

/* "hero.x was last changed in frame 34, from 3 to 131, by floor_bar (draw.c:13) < main (game.c:9)"
 */
void last_change_describe(jig_t *jig, const object_t *place, const char *name,
                          const change_t *change, buffer_t *text);
/* Who made a change that the game did not: "a reset" or "the scenario". */
const char *last_change_other_changer(const change_t *change);
