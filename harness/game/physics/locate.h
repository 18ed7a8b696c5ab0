/* Finds the hero's x and y in RAM, with no symbols.
 *
 * From one state it holds each button, and nothing. The numbers that part smoothly from what they
 * do when left alone are the candidates, and nudge.h checks each of them against the screen. */
#pragma once

#include "game/physics/body.h"
#include "game/physics/shift.h"

typedef struct {
  object_t variable; /* No type if it is not known. */
  double units;      /* In a pixel; negative if it counts left or up. 0 if they are not known. */
  bool is_on_screen; /* It has been seen to move the hero. */
} coordinate_t;

typedef struct {
  coordinate_t x, y;
  bool has_box;
  box_t box; /* Roughly where he is drawn. */
} location_t;

/* Whatever `location` holds already is taken as given, and the rest is filled in where it can be.
 * If left and right do not steer x in the present state, `is_in_play` is false and nothing changes.
 * It takes its frames from `effort`, and stops early if that runs out. The game is left as it was.
 * False when memory runs out. */
bool locate(jig_t *jig, location_t *location, int64_t *effort, bool *is_in_play);

/* Waits and taps its way through titles and menus until both are found, and leaves the game there.
 * Failing that it leaves the game where x alone was found, if anywhere. */
bool locate_in_play(jig_t *jig, location_t *location, bool *is_in_play);
