#include "front/play/rewinder.h"

#include <stdlib.h>

#include "formats/blend.h"

enum {
  /* Long enough that a game which draws at all is recorded in frames alone. */
  PATIENCE_MS = 100,
  SILENT_STEP_MS = 16,
  /* A whole number of rounds of both two planes and three. */
  BLENDED_PLANES = 6,
};

static deck_moment_t *slot(deck_t *deck, size_t index) {
  return &deck->moments[index % DECK_MOMENTS];
}

const deck_moment_t *deck_moment(const deck_t *deck, size_t age) {
  return age <= deck->newest - deck->oldest ? &deck->moments[(deck->newest - age) % DECK_MOMENTS]
                                            : NULL;
}

deck_t *deck_open(jig_t *jig) {
  deck_t *deck = calloc(1, sizeof *deck);
  if (!deck) return NULL;
  deck->jig = jig;
  deck->moments[0].snapshot = jig_save(jig);
  if (deck->moments[0].snapshot) return deck;
  free(deck);
  return NULL;
}

void deck_close(deck_t *deck) {
  if (!deck) return;
  for (size_t i = deck->oldest; i <= deck->newest; i++) jig_snapshot_free(slot(deck, i)->snapshot);
  free(deck);
}

/* Keeps the step that has just been run. One that cannot be kept is undone. */
static bool keep_step(deck_t *deck, jig_stop_t stop) {
  deck_moment_t moment = {.snapshot = jig_save(deck->jig)};
  if (!moment.snapshot) {
    deck->is_out_of_memory = true;
    jig_restore(deck->jig, deck_moment(deck, 0)->snapshot);
    return false;
  }
  if (stop == JIG_FRAME) moment.frame = *jig_last_frame(deck->jig);
  if (++deck->newest - deck->oldest == DECK_MOMENTS)
    jig_snapshot_free(slot(deck, deck->oldest++)->snapshot);
  *slot(deck, deck->newest) = moment;
  deck->has_failed = stop == JIG_FAILED;
  return true;
}

bool deck_step(deck_t *deck, uint8_t buttons) {
  if (deck->has_failed) return false;
  bool is_silent = deck->newest > 0 && deck_moment(deck, 0)->frame.number == 0;
  jig_set_buttons(deck->jig, buttons);
  return keep_step(deck, jig_run_frame_or_ms(deck->jig, is_silent ? SILENT_STEP_MS : PATIENCE_MS));
}

bool deck_rewind(deck_t *deck) {
  if (deck->newest == deck->oldest) return false;
  jig_snapshot_free(slot(deck, deck->newest--)->snapshot);
  jig_restore(deck->jig, deck_moment(deck, 0)->snapshot);
  deck->has_failed = false;
  return true;
}

void deck_play(deck_t *deck, const keys_t *keys) {
  for (const keys_step_t *step = keys->steps; step < keys->steps + keys->count; step++) {
    for (uint32_t left = step->length, length; left > 0 && !deck->has_failed; left -= length) {
      bool is_timed = step->unit == KEYS_MS;
      length = !is_timed ? 1 : left < SILENT_STEP_MS ? left : SILENT_STEP_MS;
      jig_set_buttons(deck->jig, step->buttons);
      if (!keep_step(deck, is_timed ? jig_run_ms(deck->jig, length) : jig_run_frame(deck->jig)))
        return;
    }
  }
}

/* The planes are in the snapshots, so the blend is right after a rewind too. */
void deck_picture(deck_t *deck, picture_t *picture) {
  jig_screen(deck->jig, picture);
  if (!jig_is_greyscale(deck->jig)) return;

  blend_t blend = {0};
  for (size_t age = 0; age < BLENDED_PLANES; age++) {
    const deck_moment_t *moment = deck_moment(deck, age);
    if (!moment || !moment->frame.number) break;
    jig_restore(deck->jig, moment->snapshot);
    jig_screen(deck->jig, picture);
    blend_add(&blend, picture, jig_contrast(deck->jig));
  }
  jig_restore(deck->jig, deck_moment(deck, 0)->snapshot);
  blend_render(&blend, picture);
}
