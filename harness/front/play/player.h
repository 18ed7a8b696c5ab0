/* Runs the game in real time, forwards or backwards, as the player's input asks. */
#pragma once

#include "front/play/window.h"

/* More than the longest step makes. */
enum { PLAYER_MOST_SAMPLES = PROBE_SAMPLES_PER_SECOND / 4, PLAYER_MOST_GOLDENS = 256 };

/* Set the first three fields, and leave zeros in the rest. Times are cycles of the wall clock. */
typedef struct {
  rewinder_t *rewinder;
  bool is_paused, is_muted;

  motion_t motion;
  uint64_t due;    /* When the next step is to be made. */
  uint8_t pressed; /* Buttons that no step has seen yet. */

  /* The cycles at which the player asked for a golden, less those that were rewound. */
  uint64_t goldens[PLAYER_MOST_GOLDENS];
  size_t golden_count;

  int16_t samples[PLAYER_MOST_SAMPLES]; /* The sound of the last update. */
  size_t sample_count;
  float resting_level;
} player_t;

/* Makes the steps that are due by `now`, forwards or back, and sets `due`. */
void player_update(player_t *player, const player_input_t *input, uint64_t now);
