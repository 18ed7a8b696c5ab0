/* Gets past a game's titles and menus, and knows that it has by finding the hero. */
#include "base/random.h"
#include "game/physics/locate.h"

enum {
  TAP_MS = 96,
  PAUSE_MS = 704,
  TAPS = 60,
  EFFORT = 25000,   /* Frames of experiments, for each tactic. */
  TAPS_AFTER_X = 6, /* Where x is found without y, it may be a cursor. */
};

/* Most titles give way to A, some only to B, and a few menus need the pad. */
typedef enum { TAP_A, TAP_B, TAP_ANY, TACTIC_COUNT } tactic_t;

typedef struct {
  jig_t *jig;
  const location_t *given;
  location_t best;
  jig_snapshot_t *best_state;
  int64_t effort;
  bool has_memory;
} opener_t;

static bool is_done(const opener_t *opener) {
  return !opener->has_memory || (opener->best_state && opener->best.y.variable.type);
}

static bool look(opener_t *opener) {
  location_t location = *opener->given;
  bool is_in_play = false;
  opener->has_memory &= locate(opener->jig, &location, &opener->effort, &is_in_play);
  if (!is_in_play || (opener->best_state && !location.y.variable.type)) return is_in_play;
  jig_snapshot_free(opener->best_state);
  opener->best_state = jig_save(opener->jig);
  opener->has_memory &= opener->best_state != NULL;
  opener->best = location;
  return true;
}

/* Ends on a whole frame, if one comes. */
static bool wait_holding(jig_t *jig, uint8_t buttons, uint32_t ms) {
  jig_set_buttons(jig, buttons);
  return jig_run_ms(jig, ms) != JIG_FAILED && jig_run_frame_or_ms(jig, TAP_MS) != JIG_FAILED;
}

static uint8_t choose_tap(tactic_t tactic, random_t *random) {
  static const uint8_t any[] = {HOLD_A, HOLD_A,    HOLD_A,    HOLD_B,
                                HOLD_B, HOLD_DOWN, HOLD_LEFT, HOLD_RIGHT};
  if (tactic == TAP_ANY) return any[random_below(random, sizeof any)];
  return tactic == TAP_A ? HOLD_A : HOLD_B;
}

static void try_tactic(opener_t *opener, tactic_t tactic) {
  random_t random = {1};
  int taps = tactic == TAP_ANY ? 2 * TAPS : TAPS;
  for (int tap = 0; tap < taps && opener->effort > 0 && wait_holding(opener->jig, 0, PAUSE_MS);
       tap++) {
    if (look(opener) && taps > tap + TAPS_AFTER_X) taps = tap + TAPS_AFTER_X;
    if (is_done(opener) || !wait_holding(opener->jig, choose_tap(tactic, &random), TAP_MS)) return;
  }
}

bool locate_in_play(jig_t *jig, location_t *location, bool *is_in_play) {
  jig_snapshot_t *start = jig_save(jig);
  opener_t opener = {jig, location, .effort = EFFORT, .has_memory = start};
  if (start && jig_frame(jig) > 0) look(&opener);
  for (tactic_t tactic = 0; tactic < TACTIC_COUNT && !is_done(&opener); tactic++) {
    jig_restore(jig, start);
    opener.effort = EFFORT;
    try_tactic(&opener, tactic);
  }
  *is_in_play = opener.best_state;
  if (*is_in_play) *location = opener.best;
  if (start) jig_restore(jig, *is_in_play ? opener.best_state : start);
  jig_snapshot_free(opener.best_state);
  jig_snapshot_free(start);
  return opener.has_memory;
}
