/* Runs a game a step at a time, and keeps a snapshot of each step so that it can be undone. A step
 * is a frame or, on a screen that draws nothing, some milliseconds, so the inputs always fit a
 * .keys file. It knows nothing of windows or of the wall clock. */
#pragma once

#include "game/jig/jig.h"

/* Steps that can be undone: over two minutes at 60 frames a second. */
enum { REWINDER_MOST_STATES = 8192 };

/* The game as a step left it. */
typedef struct {
  jig_snapshot_t *snapshot;
  probe_frame_t frame; /* Numbered 0 if the step ended none. */
} rewinder_state_t;

typedef struct {
  jig_t *jig;
  rewinder_state_t states[REWINDER_MOST_STATES]; /* A ring. */
  size_t oldest, newest;
  bool has_failed; /* Then it goes no further until it is rewound. */
  bool is_out_of_memory;
} rewinder_t;

/* Start from zeros. The jig must outlive the rewinder. False when memory runs out. */
bool rewinder_open(rewinder_t *rewinder, jig_t *jig);
void rewinder_close(rewinder_t *rewinder);

/* Each returns whether the game moved. */
bool rewinder_step(rewinder_t *rewinder, uint8_t buttons);
bool rewinder_back(rewinder_t *rewinder);

/* Plays a recording to its end or to a failure, in steps that can be undone. */
void rewinder_play(rewinder_t *rewinder, const keys_t *keys);

/* What the eye would see now: the screen, or a blend of the latest greyscale planes. */
void rewinder_picture(rewinder_t *rewinder, picture_t *picture);

/* The state `age` steps ago, or NULL if it is no longer kept. */
const rewinder_state_t *rewinder_state(const rewinder_t *rewinder, size_t age);
