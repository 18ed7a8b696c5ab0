/* A game under transport controls: forwards a step at a time, and back again. A step is a frame or,
 * on a screen that draws nothing, some milliseconds, so the inputs always fit a .keys file.
 *
 * It knows nothing of windows or of the wall clock. */
#pragma once

#include "game/jig/jig.h"

/* Steps that can be undone: over two minutes at 60 frames a second. */
enum { DECK_MOMENTS = 8192 };

/* The game as a step left it. */
typedef struct {
  jig_snapshot_t *snapshot;
  probe_frame_t frame; /* Numbered 0 if the step ended none. */
} deck_moment_t;

typedef struct {
  jig_t *jig;
  deck_moment_t moments[DECK_MOMENTS]; /* A ring. */
  size_t oldest, newest;
  bool has_failed; /* Then it goes no further until it is rewound. */
  bool is_out_of_memory;
} deck_t;

/* The jig must outlive the deck. NULL when memory runs out. */
deck_t *deck_open(jig_t *jig);
void deck_close(deck_t *deck);

/* Each returns whether the game moved. */
bool deck_step(deck_t *deck, uint8_t buttons);
bool deck_rewind(deck_t *deck);

/* Plays a recording to its end or to a failure, in steps that can be undone. */
void deck_play(deck_t *deck, const keys_t *keys);

/* What the eye would see now: the screen, or a blend of the latest greyscale planes. */
void deck_picture(deck_t *deck, picture_t *picture);

/* The moment `age` steps ago, or NULL if it is no longer kept. */
const deck_moment_t *deck_moment(const deck_t *deck, size_t age);
