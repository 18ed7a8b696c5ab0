/* A tap that is as long as the game needs.
 *
 * Runs are deterministic, so a game has read a button exactly when holding it makes a difference to
 * the machine. Looking ahead with and without the button shows how often it is read. */
#include <stdlib.h>
#include <string.h>

#include "game/jig/internal.h"
#include "program/isa/instruction.h"
#include "program/isa/registers.h"

enum { SLOWEST_READING = 12, LONGEST_FRAME = 500 * CYCLES_PER_MS };

/* One of the two futures. */
typedef struct {
  uint8_t buttons;
  board_snapshot_t *board;
  uint8_t data[RAM_END];
} future_t;

typedef struct {
  board_t *board;
  future_t pressed, left_alone;
  uint16_t stack; /* The deepest in either. */
} trial_t;

static bool run_frame(trial_t *trial, future_t *future, const board_snapshot_t *from) {
  board_t *board = trial->board;
  board_restore(board, from);
  board_set_buttons(board, future->buttons);
  board_stop_t stop = board_run(board, board_cycle(board) + LONGEST_FRAME);
  if (stop.frame.stack > trial->stack) trial->stack = stop.frame.stack;
  board_read(board, SPACE_DATA, 0, future->data, RAM_END);
  board_snapshot_free(future->board);
  future->board = board_save(board);
  return stop.frame_ended && future->board;
}

/* The pins differ in any case. So may what lies below the stack, where an interrupt that looks for
 * the reset combination leaves what it read. */
static bool futures_differ(const trial_t *trial) {
  const uint8_t *a = trial->pressed.data, *b = trial->left_alone.data;
  size_t top = (a[SPL] | (size_t)a[SPH] << 8) + 1, bottom = RAM_END - (size_t)trial->stack;
  if (top > RAM_END || bottom < RAM_START || bottom > top) top = bottom = RAM_END;
  return memcmp(a, b, REGISTER_COUNT) != 0 ||
         memcmp(a + RAM_START, b + RAM_START, bottom - RAM_START) != 0 ||
         memcmp(a + top, b + top, RAM_END - top) != 0;
}

/* The frames until the buttons are next read, or 0 if that is not soon. The future that is left
 * alone moves on to there. */
static unsigned frames_to_reading(trial_t *trial) {
  for (unsigned frames = 1; frames <= SLOWEST_READING; frames++) {
    future_t *pressed = &trial->pressed, *left_alone = &trial->left_alone;
    bool has_drawn = run_frame(trial, pressed, frames == 1 ? left_alone->board : pressed->board);
    if (!run_frame(trial, left_alone, left_alone->board)) return 0;
    if (!has_drawn || futures_differ(trial)) return frames;
  }
  return 0;
}

typedef struct {
  const uint8_t *flash;
  uint8_t buttons;
  unsigned interrupts; /* That are being served. */
  bool has_read;
} port_watch_t;

static void watch_step(void *context, const probe_step_t *step) {
  port_watch_t *watch = context;
  watch->interrupts += step->kind == STEP_INTERRUPT;
  if (step->kind != STEP_PLAIN && step->kind != STEP_RETURN) return;
  instruction_t it = instruction_decode(watch->flash, step->pc / 2U);
  if (watch->interrupts) {
    watch->interrupts -= it.operation == OP_RETI;
  } else if (it.operation == OP_LOAD || it.operation == OP_SBIC || it.operation == OP_SBIS) {
    unsigned on_port = it.k == PINE   ? 1U << BUTTON_A
                       : it.k == PINB ? 1U << BUTTON_B
                       : it.k == PINF ? (1U << BUTTON_A) - 1
                                      : 0;
    watch->has_read |= on_port & watch->buttons;
  }
}

/* A game may read a button in every frame and heed it in few, as one does to move slowly. That is
 * its own design, and takes the slow engine to see. */
static bool reads_port_in_next_frame(trial_t *trial, const uint8_t *flash) {
  port_watch_t watch = {flash, trial->pressed.buttons ^ trial->left_alone.buttons, 0, false};
  probes_t *probes = board_probes(trial->board);
  probes->on_step = watch_step;
  probes->step_context = &watch;
  run_frame(trial, &trial->left_alone, trial->left_alone.board);
  probes->on_step = NULL;
  return watch.has_read;
}

/* Two like gaps in a row tell a slow reader from a game that is deaf for a moment. */
static jig_tap_t measure(trial_t *trial, const uint8_t *flash) {
  unsigned first = frames_to_reading(trial), gap = first ? frames_to_reading(trial) : 0;
  unsigned next_gap = gap > 1 ? frames_to_reading(trial) : 0;
  if (next_gap > 1 && next_gap <= gap + 1 && gap <= next_gap + 1 && first <= gap + 1 &&
      (board_is_greyscale(trial->board) || !reads_port_in_next_frame(trial, flash)))
    return (jig_tap_t){first, gap, false};
  return (jig_tap_t){1, 1, .is_too_late = first == 2 && gap == 1};
}

/* Coverage stays attached and is put back, since detaching it would drop every translation. */
jig_tap_t jig_plan_tap(jig_t *jig, uint8_t buttons) {
  jig_tap_t tap = {1, 1, false};
  probe_coverage_t *coverage = jig_probes(jig)->coverage;
  probe_coverage_t *counts = coverage ? malloc(sizeof *counts) : NULL;
  detour_t detour;
  if ((buttons & ~jig_buttons(jig)) && detour_begin(jig, &detour)) {
    if (counts) *counts = *(jig_probes(jig)->coverage = coverage);
    trial_t trial = {jig->board,
                     {.buttons = jig_buttons(jig) | buttons},
                     {.buttons = jig_buttons(jig), .board = board_save(jig->board)},
                     0};
    if (trial.left_alone.board) tap = measure(&trial, jig->image.flash);
    board_snapshot_free(trial.pressed.board);
    board_snapshot_free(trial.left_alone.board);
    if (counts) *coverage = *counts;
    detour_end(jig, &detour);
  }
  free(counts);
  tap.is_too_late &= jig_cycle(jig) > jig->progress.silent_since;
  return tap;
}

bool jig_tap(jig_t *jig, uint8_t buttons, jig_tap_t tap) {
  jig_set_buttons(jig, jig_buttons(jig) | buttons);
  for (unsigned frame = 0; frame < tap.frames_down + tap.frames_up; frame++) {
    if (frame == tap.frames_down) jig_set_buttons(jig, jig_buttons(jig) & (uint8_t)~buttons);
    if (jig_run_frame(jig) == JIG_FAILED) return false;
  }
  return true;
}
