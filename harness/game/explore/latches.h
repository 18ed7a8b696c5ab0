/* Finds lasting progress with no symbols, such as a switch that was thrown or a key that was taken.
 *
 * A latch is a bit of static data that, once it differs from the start of the search, has never
 * been seen to change back, except when the game starts over. Every bit begins as one, and the
 * search soon rules out those of positions, timers and the picture. */
#pragma once

#include "game/jig/jig.h"

enum { LATCH_WORDS = RAM_BYTES / sizeof(uint64_t) };

typedef struct {
  jig_t *jig;
  uint64_t start[LATCH_WORDS];
  uint64_t changed[LATCH_WORDS]; /* As last seen. */
  uint64_t ruled_out[LATCH_WORDS];
} latches_t;

typedef struct {
  uint32_t count; /* Of those that are set. */
  uint64_t hash;  /* Of which they are. */
} latched_t;

void latches_open(latches_t *latches, jig_t *jig);

/* What the game has done since the last reading. */
typedef enum {
  SINCE_PLAY,    /* A bit that has changed back is ruled out. */
  SINCE_PAUSE,   /* Perhaps a death. One that has been set is ruled out, as a count of deaths is. */
  SINCE_RESTART, /* Perhaps a death, or a checkpoint was restored. Nothing is ruled out. */
} since_t;

latched_t latches_read(latches_t *latches, since_t since);
