#include "front/play/rewinder.h"

#include <stdlib.h>

#include "game/jig/planes.h"

enum {
  /* Long enough that a game which draws at all is recorded in frames alone. */
  PATIENCE_MS = 100,
  SILENT_STEP_MS = 16,
};

static rewinder_state_t *slot(rewinder_t *rewinder, size_t index) {
  return &rewinder->states[index % REWINDER_MOST_STATES];
}

const rewinder_state_t *rewinder_state(const rewinder_t *rewinder, size_t age) {
  return age <= rewinder->newest - rewinder->oldest
             ? &rewinder->states[(rewinder->newest - age) % REWINDER_MOST_STATES]
             : NULL;
}

bool rewinder_open(rewinder_t *rewinder, jig_t *jig) {
  rewinder->jig = jig;
  rewinder->states[0].snapshot = jig_save(jig);
  return rewinder->states[0].snapshot != NULL;
}

void rewinder_close(rewinder_t *rewinder) {
  for (size_t i = rewinder->oldest; i <= rewinder->newest; i++)
    jig_snapshot_free(slot(rewinder, i)->snapshot);
}

/* Keeps the step that has just been run. One that cannot be kept is undone. */
static bool keep_step(rewinder_t *rewinder, jig_stop_t stop) {
  rewinder_state_t state = {.snapshot = jig_save(rewinder->jig)};
  if (!state.snapshot) {
    rewinder->is_out_of_memory = true;
    jig_restore(rewinder->jig, rewinder_state(rewinder, 0)->snapshot);
    return false;
  }
  if (stop == JIG_FRAME) state.frame = *jig_last_frame(rewinder->jig);
  if (++rewinder->newest - rewinder->oldest == REWINDER_MOST_STATES)
    jig_snapshot_free(slot(rewinder, rewinder->oldest++)->snapshot);
  *slot(rewinder, rewinder->newest) = state;
  rewinder->has_failed = stop == JIG_FAILED;
  return true;
}

bool rewinder_step(rewinder_t *rewinder, uint8_t buttons) {
  if (rewinder->has_failed) return false;
  bool is_silent = rewinder->newest > 0 && rewinder_state(rewinder, 0)->frame.number == 0;
  jig_set_buttons(rewinder->jig, buttons);
  return keep_step(rewinder,
                   jig_run_frame_or_ms(rewinder->jig, is_silent ? SILENT_STEP_MS : PATIENCE_MS));
}

bool rewinder_back(rewinder_t *rewinder) {
  if (rewinder->newest == rewinder->oldest) return false;
  jig_snapshot_free(slot(rewinder, rewinder->newest--)->snapshot);
  jig_restore(rewinder->jig, rewinder_state(rewinder, 0)->snapshot);
  rewinder->has_failed = false;
  return true;
}

static bool play_piece(void *context, keys_step_t piece) {
  rewinder_t *rewinder = context;
  return keep_step(rewinder, jig_run_piece(rewinder->jig, piece)) && !rewinder->has_failed;
}

void rewinder_play(rewinder_t *rewinder, const keys_t *keys) {
  if (rewinder->has_failed ||
      !jig_play_by(rewinder->jig, keys, SILENT_STEP_MS, play_piece, rewinder))
    return;
  jig_restore(rewinder->jig,
              rewinder_state(rewinder, 0)->snapshot); /* With the last step's buttons. */
}

/* The planes are in the snapshots, so the blend is right after a rewind too. */
void rewinder_picture(rewinder_t *rewinder, picture_t *picture) {
  jig_screen(rewinder->jig, picture);
  planes_t *planes = jig_is_greyscale(rewinder->jig) ? planes_open(PLANES_USUAL) : NULL;
  if (!planes) return;
  const rewinder_state_t *state;
  for (size_t age = 0;
       age < PLANES_USUAL && (state = rewinder_state(rewinder, age)) && state->frame.number;
       age++) {
    jig_restore(rewinder->jig, state->snapshot);
    planes_add(planes, rewinder->jig);
  }
  jig_restore(rewinder->jig, rewinder_state(rewinder, 0)->snapshot);
  planes_blend(planes, rewinder->jig, picture);
  free(planes);
}
