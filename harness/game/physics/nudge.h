/* Checks a number in RAM against the screen, by changing it and seeing what moves. A position keeps
 * the change, and shifts the hero in proportion, by the same distance in each frame that follows. A
 * copy is overwritten, a speed shifts him further and further, and most numbers shift nothing. */
#pragma once

#include "game/physics/shift.h"

enum {
  NUDGE_FRAMES = 3,
  NUDGE_SIZES = 14,
  NUDGES_FRAMES = (2 * NUDGE_SIZES + 1) * NUDGE_FRAMES, /* At most, in nudges_make. */
  MOST_SIGHTINGS = 256
};

typedef struct {
  double change;
  shift_t shift;
} sighting_t;

/* Start from zeros. */
typedef struct {
  sighting_t sightings[MOST_SIGHTINGS];
  int count;
} nudges_t;

/* A quick first test: whether a nudge lasts, and changes more of the screen than the number would
 * as a part of the picture. It starts from `here`, and leaves the game anywhere. */
bool nudge_shows(jig_t *jig, const jig_snapshot_t *here, const object_t *number, double step);

/* Nudges the number by amounts near to `step`, its change in a frame of movement. The buttons stay
 * held. The game is left as it was, unless memory runs out, which gives false. */
bool nudges_make(jig_t *jig, const object_t *number, axis_t axis, double step, nudges_t *nudges);

typedef struct {
  double units;     /* In a pixel; negative if a greater number is further left or up. */
  int votes;        /* Sightings that agree. 0 if too few do. */
  int sprite_votes; /* Those of them in which the background stood still. */
  box_t box;        /* Of the first of those. */
} scale_t;

/* `likely` units, if they are not 0, win unless others fit much better. */
scale_t nudges_judge(const nudges_t *nudges, double likely);
