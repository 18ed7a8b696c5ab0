/* An experiment asks "what if?": it presses buttons, watches the body, and goes back. The game's
 * observers and budget do not apply meanwhile, and at its end the game is as it was. */
#pragma once

#include "game/jig/what_if.h"
#include "game/physics/body.h"

/* A state to go back to. Start from zeros. */
typedef struct {
  jig_snapshot_t *machine;
  body_state_t body;
} moment_t;

void moment_free(moment_t *moment);
#define scoped_moment_t moment_t __attribute__((cleanup(moment_free)))

typedef struct {
  jig_t *jig;
  const body_t *body;
  body_state_t now;
  uint64_t frames;
  bool has_ended; /* A call to the body failed, or memory ran out. Steps then do nothing. */

  moment_t start;
  what_if_t *what_if;
  const jig_snapshot_t *frame_before; /* The start, if the caller has it. */
  /* If the caller sets this, it gets the game as it was at the first fault. */
  struct experiment_fault *fault;
} experiment_t;

typedef struct experiment_fault {
  moment_t moment; /* No machine if there was none. */
  buffer_t text;
} experiment_fault_t;

void experiment_fault_free(experiment_fault_t *fault);

experiment_t experiment_begin(jig_t *jig, const body_t *body);
/* False if it had ended early. */
bool experiment_end(experiment_t *experiment);

/* Replaces what the moment held. */
void experiment_save(experiment_t *experiment, moment_t *moment);
void experiment_restore(experiment_t *experiment, const moment_t *moment);

/* Holds the buttons for a frame, or for several. False if the body did not simply move on, or if
 * the game faulted or stopped drawing. */
bool experiment_step(experiment_t *experiment, uint8_t buttons);
bool experiment_hold(experiment_t *experiment, uint8_t buttons, int frames);

/* Lets go until the body is at rest. Returns the frames in which it still moved, or -1 if it did
 * not come to rest. */
int experiment_settle(experiment_t *experiment);

/* A body that has not moved for this long is at rest. */
enum { REST_FRAMES = 16 };
/* Less than this across is no movement. */
#define LEAST_MOVE 0.05
/* Whether two heights are one. At rest, gravity may still build up in the fraction of a pixel. */
bool is_level(double y, double other_y);
