#include "game/compare/pair.h"

#include <string.h>

#include "base/integer.h"
#include "game/compare/values.h"
#include "game/explore/turns.h"
#include "game/jig/likeness.h"

enum {
  PACE_TOLERANCE = CYCLES_PER_MS / 2,
  /* How long one may go with no picture, once the other has shown it. */
  LONGEST_LAG = CYCLES_PER_SECOND,
  LONGEST_IGNORED_LAG = 10 * CYCLES_PER_SECOND,
  LONGEST_WAIT_FOR_FRAME_MS = 5000,
};

const char *const part_names[] = {"picture", "sound", "saves", "led", "pace", NULL};

bool pair_open(pair_t *pair, const char *const games[SIDES], const game_options_t options[SIDES],
               problem_t *problem) {
  for (side_t side = OLD; side < SIDES; side++) {
    game_options_t steady = options[side];
    steady.steady_clock = true;
    pair->jigs[side] = jig_open(games[side], &steady, problem);
    if (!pair->jigs[side]) return false;
    pair->at_power_on[side] = jig_save(pair->jigs[side]);
    if (!pair->at_power_on[side] || !jig_scope(pair->jigs[side]))
      return problem_out_of_memory(problem);
  }
  return true;
}

void pair_close(pair_t *pair) {
  for (side_t side = OLD; side < SIDES; side++) {
    jig_snapshot_free(pair->at_power_on[side]);
    jig_close(pair->jigs[side]);
  }
  *pair = (pair_t){0};
}

void pair_rewind(pair_t *pair) {
  for (side_t side = OLD; side < SIDES; side++) {
    jig_restore(pair->jigs[side], pair->at_power_on[side]);
    pair->has_failed[side] = false;
  }
  pair->parts = 0;
}

void pair_usage_add(pair_usage_t *sum, const pair_usage_t *more) {
  sum->frames += more->frames;
  for (side_t side = OLD; side < SIDES; side++) {
    sum->work[side] += more->work[side];
    sum->worst_work[side] = greater(sum->worst_work[side], more->worst_work[side]);
    sum->stack[side] = greater(sum->stack[side], more->stack[side]);
  }
}

static void count_frame(pair_t *pair) {
  pair_usage_t usage = {.frames = !frame_is_start_up(jig_last_frame(pair->jigs[NEW]))};
  for (side_t side = OLD; side < SIDES; side++) {
    const probe_frame_t *frame = jig_last_frame(pair->jigs[side]);
    usage.work[side] = usage.worst_work[side] = usage.frames ? frame->work : 0;
    usage.stack[side] = frame->stack;
  }
  pair_usage_add(&pair->usage, &usage);
}

/* ---- Comparing ---- */

static bool saves_differ(jig_t *const jigs[SIDES]) {
  uint8_t eeprom[SIDES][EEPROM_BYTES];
  for (side_t side = OLD; side < SIDES; side++)
    jig_read(jigs[side], SPACE_EEPROM, 0, eeprom[side], EEPROM_BYTES);
  return memcmp(eeprom[OLD], eeprom[NEW], EEPROM_BYTES) != 0 ||
         jig_first_fx_difference(jigs[OLD], jigs[NEW]) < FX_BYTES;
}

static bool leds_differ(jig_t *const jigs[SIDES]) {
  uint8_t rgb[SIDES][3];
  for (side_t side = OLD; side < SIDES; side++) jig_led(jigs[side], rgb[side]);
  return memcmp(rgb[OLD], rgb[NEW], sizeof rgb[OLD]) != 0;
}

static bool variables_differ(const pair_t *pair) {
  for (size_t i = 0; i < pair->variable_count; i++)
    if (values_differ(pair->jigs, &pair->variables[i])) return true;
  return false;
}

/* Both have ended the same frame, or both are waiting in the same one. */
static uint32_t compare(const pair_t *pair, bool has_ended_frame) {
  jig_t *const *jigs = pair->jigs;
  const steady_clock_t *old = jig_steady_clock(jigs[OLD]), *new = jig_steady_clock(jigs[NEW]);
  bool is_other_pace =
      has_ended_frame && (old->last_frame.length > new->last_frame.length + PACE_TOLERANCE ||
                          new->last_frame.length > old->last_frame.length + PACE_TOLERANCE);
  bool is_other_sound = has_ended_frame ? old->last_frame.sound != new->last_frame.sound
                                        : old->frame.sound != new->frame.sound;
  return (uint32_t)(!jig_shows_same(jigs[OLD], jigs[NEW]) << PART_PICTURE |
                    is_other_sound << PART_SOUND | saves_differ(jigs) << PART_SAVES |
                    leds_differ(jigs) << PART_LED | is_other_pace << PART_PACE |
                    variables_differ(pair) << PART_VARIABLE);
}

/* ---- Following ---- */

/* Whether that build's frame has outlasted the other's, which is over, by too long. */
static bool has_stopped(const pair_t *pair, side_t side) {
  const steady_clock_t *own = jig_steady_clock(pair->jigs[side]);
  uint64_t lag = pair->ignored >> PART_PACE & 1 ? LONGEST_IGNORED_LAG : LONGEST_LAG;
  return own->now > own->frame_began + jig_steady_clock(pair->jigs[!side])->last_frame.length + lag;
}

/* The old build has shown a picture that the new has not. The inputs may end before it is clear
 * that it never will, so it runs on to see, and is put back if it does. */
static bool will_catch_up(pair_t *pair) {
  jig_t *new = pair->jigs[NEW];
  jig_snapshot_t *before = jig_save(new);
  if (!before) return !has_stopped(pair, NEW);
  jig_stop_t stop = JIG_TIME;
  while (stop == JIG_TIME && !has_stopped(pair, NEW)) stop = jig_run_frame_or_ms(new, TURN_MS);
  if (stop != JIG_TIME) jig_restore(new, before);
  jig_snapshot_free(before);
  return stop != JIG_TIME;
}

twin_verdict_t pair_follow(pair_t *pair, jig_stop_t stop, uint32_t ms) {
  jig_t *old = pair->jigs[OLD], *new = pair->jigs[NEW];
  jig_set_buttons(old, jig_buttons(new));
  jig_stop_t old_stop = JIG_TIME;
  if (stop != JIG_FRAME && jig_frame(old) == jig_frame(new))
    old_stop = jig_run_frame_or_ms(old, ms);
  while (old_stop != JIG_FAILED && jig_frame(old) < jig_frame(new) && !has_stopped(pair, OLD))
    old_stop = jig_run_frame_or_ms(old, TURN_MS);

  pair->frame = jig_frame(new) + (stop != JIG_FRAME);
  pair->has_failed[OLD] = old_stop == JIG_FAILED;
  pair->has_failed[NEW] = stop == JIG_FAILED;
  pair->parts = 0;
  if (pair->has_failed[OLD] && pair->has_failed[NEW]) return TWIN_ENDED;
  if (pair->has_failed[OLD] || pair->has_failed[NEW]) {
    pair->parts = 1U << PART_FAULT;
  } else if (jig_frame(old) == jig_frame(new)) {
    pair->parts = compare(pair, stop == JIG_FRAME) & ~pair->ignored;
    if (stop == JIG_FRAME) count_frame(pair);
  } else if (jig_frame(old) < jig_frame(new) || !will_catch_up(pair)) {
    pair->parts = 1U << PART_STOPPED;
  }
  return pair->parts ? TWIN_DIFFERS : TWIN_AGREES;
}

static uint64_t ms_since(const jig_t *jig, uint64_t time) {
  return (jig_steady_clock(jig)->now - time) / CYCLES_PER_MS;
}

/* A step is taken in turns, as the search takes it. A frame that never comes is given up. */
twin_verdict_t pair_play(pair_t *pair, const keys_t *keys, bool (*on_turn)(void *context),
                         void *context) {
  jig_t *new = pair->jigs[NEW];
  for (const keys_step_t *step = keys->steps; step < keys->steps + keys->count; step++) {
    jig_set_buttons(new, step->buttons);
    for (uint64_t left = step->length, silent_ms = 0; left > 0;) {
      uint32_t ms = step->unit == KEYS_MS && left < TURN_MS ? (uint32_t)left : TURN_MS;
      uint64_t began = jig_steady_clock(new)->now;
      jig_stop_t stop = jig_run_frame_or_ms(new, ms);
      twin_verdict_t verdict = pair_follow(pair, stop, ms);
      if ((on_turn && !on_turn(context)) || verdict != TWIN_AGREES) return verdict;

      silent_ms = stop == JIG_FRAME ? 0 : silent_ms + ms;
      uint64_t done = step->unit == KEYS_FRAMES ? stop == JIG_FRAME
                      : stop == JIG_FRAME       ? ms_since(new, began)
                                                : ms;
      bool is_given_up = step->unit == KEYS_FRAMES && silent_ms > LONGEST_WAIT_FOR_FRAME_MS;
      left = is_given_up || done > left ? 0 : left - done;
    }
  }
  return TWIN_AGREES;
}
