#include "game/jig/silence.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "game/jig/internal.h"
#include "game/jig/timeline.h"
#include "program/isa/instruction.h"
#include "program/isa/registers.h"

enum {
  LEAST_SUSPECT_CYCLES = 100 * CYCLES_PER_MS,

  TAP_TURNS = 2,
  HOLD_TURNS = 2200 / SILENCE_TURN_MS,
  TAPPING = ALL_BUTTONS * 2 * TAP_TURNS,
  HOLDING = BUTTON_COUNT * (HOLD_TURNS + TAP_TURNS),
  WAITING = 10000 / SILENCE_TURN_MS,
  SLOW_TAP_TURNS = 5, /* With its release. */
  SLOW_TAPPING = ALL_BUTTONS * SLOW_TAP_TURNS,
};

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

bool silence_buttons_at(uint32_t turn, uint8_t *buttons) {
  *buttons = buttons_at(turn) & ALL_BUTTONS;
  return turn < TAPPING + HOLDING + WAITING + SLOW_TAPPING;
}

/* ---- Stillness that is meant ---- */

typedef struct {
  uint64_t clock_reads, rarest_call;
} delay_signs_t;

static delay_signs_t count_signs(const uint8_t *flash, const probe_coverage_t *coverage) {
  delay_signs_t signs = {0, UINT64_MAX};
  for (unsigned word = 0; word < FLASH_WORDS; word++) {
    uint64_t times = coverage->executed[word];
    if (times == 0) continue;
    instruction_t instruction = instruction_decode(flash, word);
    if (instruction.operation == OP_LOAD && instruction.k == TCNT0) signs.clock_reads += times;
    if (instruction.operation == OP_CALL && times < signs.rarest_call) signs.rarest_call = times;
  }
  return signs;
}

/* Inside delay(), the only calls are those that read the clock. A loop around it also calls delay()
 * itself, far less often. Counting is slow, so a glance comes first. */
static bool only_reads_the_clock(jig_t *jig, const probe_coverage_t *coverage) {
  static const uint32_t watched_ms[] = {10, 5000};
  delay_signs_t signs;
  for (size_t i = 0; i < COUNT_OF(watched_ms); i++) {
    if (jig_run_frame_or_ms(jig, watched_ms[i]) != JIG_TIME) return false;
    signs = count_signs(jig_image(jig)->flash, coverage);
    if (signs.clock_reads == 0) return false;
  }
  return signs.rarest_call != UINT64_MAX && signs.rarest_call >= signs.clock_reads / 4;
}

static bool is_in_one_long_delay(jig_t *jig) {
  probe_coverage_t *coverage = calloc(1, sizeof *coverage), *attached = jig_probes(jig)->coverage;
  jig_snapshot_t *present = jig_save(jig);
  bool is_in_delay = false;
  if (coverage && present) {
    jig_probes(jig)->coverage = coverage;
    is_in_delay = only_reads_the_clock(jig, coverage);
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

bool silence_is_intended(jig_t *jig) { return is_flashlight(jig) || is_in_one_long_delay(jig); }

/* ---- Looking ahead ---- */

uint64_t silence_cycles(const jig_t *jig) { return jig_cycle(jig) - jig->progress.silent_since; }

/* A jump to itself with no interrupt or watchdog to end it, which is how exit() stops. */
static bool is_halted(jig_t *jig) {
  enum { JUMP_TO_ITSELF = 0xCFFF, INTERRUPTS_ON = 0x80, WATCHDOG_RESETS = 0x08 };
  uint8_t code[2], status, watchdog;
  return jig_read(jig, SPACE_FLASH, jig_pc(jig), code, sizeof code) &&
         (code[0] | code[1] << 8) == JUMP_TO_ITSELF &&
         jig_read(jig, SPACE_DATA, SREG, &status, 1) && !(status & INTERRUPTS_ON) &&
         jig_read(jig, SPACE_DATA, WDTCSR, &watchdog, 1) && !(watchdog & WATCHDOG_RESETS);
}

/* A game may draw without ending frames: in parts, or outside its frame_end function. */
static bool answers_a_button(jig_t *jig, heartbeat_t heartbeat) {
  picture_t first, now;
  jig_screen(jig, &first);
  uint8_t buttons;
  for (uint32_t turn = 0; silence_buttons_at(turn, &buttons); turn++) {
    heartbeat_beat(heartbeat);
    jig_set_buttons(jig, buttons);
    if (jig_run_frame_or_ms(jig, SILENCE_TURN_MS) != JIG_TIME) return true;
    jig_screen(jig, &now);
    if (memcmp(first.shade, now.shade, sizeof now.shade) != 0) return true;
  }
  return false;
}

static bool has_stopped(jig_t *jig, heartbeat_t heartbeat) {
  detour_t detour;
  if (!detour_begin(jig, &detour)) return false;
  bool is_endless =
      (is_halted(jig) || !answers_a_button(jig, heartbeat)) && !silence_is_intended(jig);
  detour_end(jig, &detour);
  return is_endless;
}

bool silence_is_endless(jig_t *jig, heartbeat_t heartbeat) {
  return silence_cycles(jig) >= LEAST_SUSPECT_CYCLES && has_stopped(jig, heartbeat);
}

void silence_describe_stop(jig_t *jig, buffer_t *text) {
  if (jig_frame(jig))
    buffer_printf(text, "the game stopped after frame %" PRIu64 ", in ", jig_frame(jig));
  else
    buffer_printf(text, "the game stopped before it drew anything, in ");
  jig_describe_here(jig, text);
  buffer_printf(
      text, "; no picture came for %.3f s, nor would one in a minute more, whatever was pressed",
      (double)silence_cycles(jig) / CYCLES_PER_SECOND);
  jig_describe_unused_display(jig, text);
}

/* ---- Budgets ---- */

/* If the frame will end with the buttons as they are, gives the work that it must have done. */
static bool ends_by_itself(jig_t *jig, heartbeat_t heartbeat, uint64_t *work) {
  detour_t detour;
  if (is_halted(jig) || !detour_begin(jig, &detour)) return false;
  uint64_t now = jig_cycle(jig);
  jig_stop_t stop = JIG_TIME;
  for (int turn = 0; turn < WAITING && stop == JIG_TIME; turn++) {
    heartbeat_beat(heartbeat);
    stop = jig_run_frame_or_ms(jig, SILENCE_TURN_MS);
  }
  uint64_t to_come = jig_cycle(jig) - now, whole = jig_last_frame(jig)->work;
  *work = stop == JIG_FRAME && whole > to_come ? whole - to_come : 0;
  detour_end(jig, &detour);
  return stop != JIG_TIME;
}

/* A wait is judged again only when it has doubled, so many short runs cost as little as one. */
bool silence_keeps_budget(jig_t *jig, heartbeat_t heartbeat) {
  jig_budget_t budget = jig_budget(jig);
  uint64_t cycles = silence_cycles(jig);
  probe_frame_t so_far = {.stack = jig_stack_peak(jig)};
  bool is_long = (budget.period && cycles > budget.period) ||
                 (budget.work && cycles > budget.work && cycles >= LEAST_SUSPECT_CYCLES);
  if (is_long && cycles >= 2 * jig->progress.silence_judged) {
    if (ends_by_itself(jig, heartbeat, &so_far.work)) {
      so_far.period = cycles;
    } else if (budget.period && has_stopped(jig, heartbeat)) {
      jig->attached.failure = (jig_failure_t){JIG_STOPPED, .limit = budget.period};
      return false;
    }
    jig->progress.silence_judged = cycles;
  }
  if (jig_budget_allows(budget, &so_far, &jig->attached.failure)) return true;
  jig->attached.failure.is_unfinished = true;
  return false;
}
