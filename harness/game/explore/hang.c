#include "game/explore/hang.h"

#include <stdlib.h>

#include "game/jig/timeline.h"
#include "program/isa/instruction.h"
#include "program/isa/registers.h"

enum {
  TAP_TURNS = 2,
  HOLD_TURNS = 2200 / TURN_MS,
  TAPPING = ALL_BUTTONS * 2 * TAP_TURNS,
  HOLDING = BUTTON_COUNT * (HOLD_TURNS + TAP_TURNS),
  WAITING = 10000 / TURN_MS,
  SLOW_TAP_TURNS = 5, /* With its release. */
  SLOW_TAPPING = ALL_BUTTONS * SLOW_TAP_TURNS,
};

static size_t block_of(const walker_t *walker) {
  return jig_pc(walker->jig) / HANG_BLOCK_BYTES % HANG_BLOCKS;
}

/* A count, rotated so as to start with A and B, which are the likeliest. */
static unsigned combination(uint32_t index) {
  return (index + 1) << BUTTON_A | (index + 1) >> (BUTTON_COUNT - BUTTON_A);
}

/* Each press follows a release. The combinations come twice, since the game may have been in a
 * delay, and not reading the buttons, when the right one first came. */
static unsigned buttons_at(uint32_t turn) {
  if (turn < TAPPING) return turn / TAP_TURNS % 2 ? combination(turn / (2 * TAP_TURNS)) : 0;
  turn -= TAPPING;
  if (turn < HOLDING)
    return turn % (HOLD_TURNS + TAP_TURNS) < TAP_TURNS ? 0 : 1U << turn / (HOLD_TURNS + TAP_TURNS);
  turn -= HOLDING;
  if (turn < WAITING) return 0;
  turn -= WAITING;
  return turn % SLOW_TAP_TURNS ? combination(turn / SLOW_TAP_TURNS) : 0;
}

bool hang_check_next(hang_check_t *check, const walker_t *walker, uint8_t *buttons) {
  check->samples[block_of(walker)]++;
  *buttons = (uint8_t)(buttons_at(check->turns) & walker->plan->buttons);
  return check->turns++ < TAPPING + HOLDING + WAITING + SLOW_TAPPING;
}

bool hangs_add(hangs_t *hangs, const hang_check_t *check, uint64_t *signature) {
  *signature = 0;
  for (size_t block = 0; block < HANG_BLOCKS; block++)
    if (check->samples[block] > check->samples[*signature]) *signature = block;
  bool is_new = !hangs->is_hung[*signature];
  for (size_t block = 0; block < HANG_BLOCKS; block++)
    hangs->is_hung[block] |= check->samples[block] > 0;
  return is_new;
}

/* Inside delay(), the only calls are those that read the clock. A loop around it also calls delay()
 * itself, far less often. */
static bool only_reads_the_clock(const uint8_t *flash, const probe_coverage_t *coverage) {
  uint64_t clock_reads = 0, rarest_call = UINT64_MAX;
  for (unsigned word = 0; word < FLASH_WORDS; word++) {
    uint64_t times = coverage->executed[word];
    if (times == 0) continue;
    instruction_t instruction = instruction_decode(flash, word);
    if (instruction.operation == OP_LOAD && instruction.k == TCNT0) clock_reads += times;
    if (instruction.operation == OP_CALL && times < rarest_call) rarest_call = times;
  }
  return clock_reads > 0 && rarest_call != UINT64_MAX && rarest_call >= clock_reads / 4;
}

static bool is_in_one_long_delay(jig_t *jig) {
  enum { WATCHED_MS = 5000 };
  probe_coverage_t *coverage = calloc(1, sizeof *coverage), *attached = jig_probes(jig)->coverage;
  jig_snapshot_t *present = jig_save(jig);
  bool is_in_delay = false;
  if (coverage && present) {
    jig_probes(jig)->coverage = coverage;
    is_in_delay = jig_run_frame_or_ms(jig, WATCHED_MS) == JIG_TIME &&
                  only_reads_the_clock(jig_image(jig)->flash, coverage);
    jig_probes(jig)->coverage = attached;
    jig_restore(jig, present);
  }
  jig_snapshot_free(present);
  free(coverage);
  return is_in_delay;
}

static bool is_white_from_start_up(jig_t *jig) {
  uint8_t rgb[3];
  jig_led(jig, rgb);
  return (jig_frame(jig) == 0 || frame_is_start_up(jig_last_frame(jig))) &&
         (rgb[0] & rgb[1] & rgb[2]) == UINT8_MAX;
}

/* Up held at power-on makes most games light the LED white and stop. One that does so with no
 * button held has hung. */
static bool is_flashlight(jig_t *jig) {
  enum { WATCHED_MS = 10000 };
  timeline_t *from_power_on = is_white_from_start_up(jig) ? timeline_open(jig) : NULL;
  if (!from_power_on) return false;
  jig_run_ms(jig, WATCHED_MS);
  bool needs_a_button = !is_white_from_start_up(jig);
  timeline_close(from_power_on);
  return needs_a_button;
}

bool hang_is_intended(jig_t *jig) { return is_flashlight(jig) || is_in_one_long_delay(jig); }

bool hangs_include(const hangs_t *hangs, const walker_t *walker) {
  return hangs->is_hung[block_of(walker)];
}

static bool stays_silent(walker_t *walker, unsigned buttons, unsigned turns) {
  while (turns-- > 0) {
    turn_result_t result = walker_turn(walker, (uint8_t)(buttons & walker->plan->buttons));
    if (result.kind != FINDING_NONE || result.is_dead_end || !walker->position.silence)
      return false;
  }
  return true;
}

bool hang_passes_full_check(walker_t *walker) {
  hang_check_t check = {0};
  for (uint8_t buttons; hang_check_next(&check, walker, &buttons);)
    if (!stays_silent(walker, buttons, 1)) return false;
  return true;
}

bool hang_passes_brief_check(const hangs_t *hangs, walker_t *walker) {
  if (!stays_silent(walker, 0, 2 * TAP_TURNS) || !hangs_include(hangs, walker)) return false;
  for (unsigned button = 0; button < BUTTON_COUNT; button++)
    if (!stays_silent(walker, 1U << button, TAP_TURNS) || !stays_silent(walker, 0, 1)) return false;
  return true;
}
