/* Two builds of one game, run side by side on the same inputs and compared after every turn.
 *
 * Both run on the steady clock, so neither's speed can reach what it does. The new one leads, and
 * the old one follows it to the same frame. */
#pragma once

#include "game/explore/explore.h"

typedef enum { OLD, NEW, SIDES } side_t;

/* The ways in which the two can part. In a set, each is a bit. */
typedef enum {
  PART_PICTURE,
  PART_SOUND,
  PART_SAVES,
  PART_LED,
  PART_PACE, /* The length of a frame, as the game's own timers have it. */
  PARTS_IGNORABLE,
  PART_VARIABLE = PARTS_IGNORABLE,
  PART_FAULT,   /* In one of them. */
  PART_STOPPED, /* One has gone on to a picture, and the other has not. */
} part_t;

/* Those that can be ignored. Ends with NULL. */
extern const char *const part_names[];

/* One variable, in each build. */
typedef struct {
  char name[80];
  object_t objects[SIDES];
} twin_variable_t;

/* Over every frame that both have ended, but the first. Work is in cycles, and stack in bytes. */
typedef struct {
  uint64_t frames;
  uint64_t work[SIDES], worst_work[SIDES], stack[SIDES];
} pair_usage_t;

void pair_usage_add(pair_usage_t *sum, const pair_usage_t *more);

/* Start from zeros, and close it whatever happens. */
typedef struct {
  jig_t *jigs[SIDES];
  jig_snapshot_t *at_power_on[SIDES];
  uint32_t ignored;
  const twin_variable_t *variables; /* To compare as well. */
  size_t variable_count;

  /* Of the last turn. */
  uint64_t frame; /* That it ended, or ended in. */
  uint32_t parts;
  bool has_failed[SIDES];

  pair_usage_t usage;
} pair_t;

bool pair_open(pair_t *pair, const char *const games[SIDES], const game_options_t options[SIDES],
               problem_t *problem);
void pair_close(pair_t *pair);
#define scoped_pair_t pair_t __attribute__((cleanup(pair_close)))
/* Goes back to power-on. */
void pair_rewind(pair_t *pair);

/* The new build has just run for a frame or for `ms`. Brings the old one along, and compares. */
twin_verdict_t pair_follow(pair_t *pair, jig_stop_t stop, uint32_t ms);

/* Plays the keys until the two part or both fail. `on_turn` may be NULL. It is called after each
 * turn, the last too, and false ends the play. */
twin_verdict_t pair_play(pair_t *pair, const keys_t *keys, bool (*on_turn)(void *context),
                         void *context);

static inline bool pair_parts_by(const pair_t *pair, part_t part) {
  return pair->parts >> part & 1;
}
