/* What the measurements of jumping share: one jump, flown to a plan. */
#pragma once

#include "game/physics/feel.h"

/* A rise of less than this is no jump. */
enum { LEAST_JUMP = 2 };

/* Frames count from 1. */
typedef struct {
  uint8_t button;
  int press;                /* The button is down up to this frame, */
  int again_from, again_to; /* and in these. */
  int way;                  /* The direction is held */
  int steer_from, steer_to; /* in these. */
} flight_plan_t;

/* Jumps from the present state, and stops on landing. */
void flight_fly(experiment_t *experiment, flight_plan_t plan, arc_t *arc);

/* Whether it rose, and came down to the height that it left. */
bool arc_is_whole(const arc_t *arc);

/* Holds the button for `press` frames, and tells whether the body began to rise within a few. */
bool flight_takes_off(experiment_t *experiment, uint8_t button, int press, uint8_t others);

/* The frames for which a jump still works after a ledge, and those by which a press may come before
 * the landing. `tap` is the shortest press that jumps. */
double grace_after_ledge(experiment_t *experiment, const tracks_t *tracks, uint8_t button, int tap);
double grace_before_landing(experiment_t *experiment, const moment_t *spot, uint8_t button,
                            int tap);
