/* Advancing a game, and checking each of its frames. */
#include "game/jig/internal.h"

enum { LONGEST_WAIT_FOR_PICTURE = 5 * CYCLES_PER_SECOND };

void jig_set_buttons(jig_t *jig, uint8_t buttons) {
  buttons &= ALL_BUTTONS;
  if (buttons == jig->progress.buttons) return;
  jig->progress.buttons_since = jig_frame(jig);
  jig->progress.buttons_before = jig->progress.buttons;
  jig->progress.buttons = buttons;
}

void jig_set_budget(jig_t *jig, jig_budget_t budget) { jig->attached.budget = budget; }
jig_budget_t jig_budget(const jig_t *jig) { return jig->attached.budget; }

bool jig_has_budget(const jig_t *jig) {
  return jig->attached.budget.work || jig->attached.budget.period || jig->attached.budget.stack;
}

void jig_observe(jig_t *jig, jig_observer_t *observer) {
  jig_observer_t **end = &jig->attached.observers;
  while (*end) end = &(*end)->next;
  observer->next = NULL;
  *end = observer;
}

void jig_unobserve(jig_t *jig, jig_observer_t *observer) {
  jig_observer_t **link = &jig->attached.observers;
  while (*link && *link != observer) link = &(*link)->next;
  if (*link) *link = observer->next;
}

void jig_detach(jig_t *jig) {
  jig->attached.observers = NULL;
  *jig_probes(jig) = (probes_t){.checker = jig_probes(jig)->checker};
}

bool jig_is_checked(const jig_t *jig) { return jig->checker; }

void jig_pause_checker(jig_t *jig, bool is_paused) {
  jig_probes(jig)->checker = is_paused ? NULL : jig->checker;
}

void jig_forget_warning(jig_t *jig, size_t index) {
  fault_log_t *log = board_faults(jig->board);
  for (log->noted_count--; index < log->noted_count; index++)
    log->noted[index] = log->noted[index + 1];
}

void jig_stop_at_warning(jig_t *jig, uint64_t signature) {
  board_faults(jig->board)->sought = signature;
}

bool jig_budget_allows(jig_budget_t budget, const probe_frame_t *frame, jig_failure_t *failure) {
  if (budget.work && frame->work > budget.work)
    *failure = (jig_failure_t){JIG_OVER_WORK, .limit = budget.work, .actual = frame->work};
  else if (budget.period && frame->period > budget.period)
    *failure = (jig_failure_t){JIG_OVER_PERIOD, .limit = budget.period, .actual = frame->period};
  else if (budget.stack && frame->stack > budget.stack)
    *failure = (jig_failure_t){JIG_OVER_STACK, .limit = budget.stack, .actual = frame->stack};
  else
    return true;
  return false;
}

static jig_stop_t fail(jig_t *jig, jig_failure_t failure) {
  jig->attached.failure = failure;
  return JIG_FAILED;
}

static jig_stop_t check_frame(jig_t *jig, const probe_frame_t *frame) {
  for (jig_observer_t *observer = jig->attached.observers; observer; observer = observer->next)
    if (!observer->on_frame(observer->context, frame))
      return fail(jig, (jig_failure_t){.kind = JIG_OBSERVER});

  return jig_budget_allows(jig->attached.budget, frame, &jig->attached.failure) ? JIG_FRAME
                                                                                : JIG_FAILED;
}

static void begin_silence(jig_t *jig) {
  jig->progress.silent_since = jig_cycle(jig);
  jig->progress.silence_judged = 0;
}

static void end_frame(jig_t *jig, const probe_frame_t *frame) {
  jig->progress.last_frame = *frame;
  jig->progress.has_waited |= frame->waited;
  begin_silence(jig);
  waypoints_add_if_due(jig);
}

/* Frames are checked apart from this, after they are in the history: an observer may save. */
static jig_stop_t run_board_by(jig_t *jig, board_stop_t (*run)(board_t *, uint64_t),
                               uint64_t until) {
  board_set_buttons(jig->board, jig->progress.buttons);
  board_stop_t stop = run(jig->board, until);
  jig->progress.overshoot = 0;
  if (stop.frame_ended) end_frame(jig, &stop.frame);

  if (stop.out_of_memory || jig->history_lost)
    return fail(jig, (jig_failure_t){.kind = JIG_OUT_OF_MEMORY});
  if (stop.faulted)
    return fail(jig, (jig_failure_t){JIG_FAULT, .fault = board_faults(jig->board)->fatal});
  if (stop.frame_ended) return JIG_FRAME;
  return stop.at_breakpoint ? JIG_BREAKPOINT : JIG_TIME;
}

static jig_stop_t run_board(jig_t *jig, uint64_t until) {
  return run_board_by(jig, board_run, until);
}

static jig_stop_t checked(jig_t *jig, jig_stop_t stop) {
  return stop == JIG_FRAME ? check_frame(jig, &jig->progress.last_frame) : stop;
}

jig_stop_t jig_advance(jig_t *jig, uint64_t until) { return checked(jig, run_board(jig, until)); }

void jig_remember(jig_t *jig, history_entry_t entry) {
  entry.end_cycle = jig_cycle(jig);
  entry.buttons = jig->progress.buttons;
  entry.tag = jig->attached.tag;
  if (!history_append(&jig->history, entry)) jig->history_lost = true;
}

static void remember_frame_or_part(jig_t *jig, jig_stop_t stop, uint64_t frame_before) {
  if (jig_frame(jig) > frame_before)
    jig_remember(jig, (history_entry_t){.kind = HISTORY_FRAMES, .length = 1});
  else
    jig_remember(jig,
                 (history_entry_t){.kind = HISTORY_PART_OF_FRAME, .cut_short = stop == JIG_FAILED});
}

jig_stop_t jig_run_frame_or_cycle(jig_t *jig, uint64_t cycle) {
  uint64_t frame_before = jig_frame(jig);
  jig_stop_t stop = run_board(jig, cycle);
  remember_frame_or_part(jig, stop, frame_before);
  return checked(jig, stop);
}

jig_stop_t jig_run_frame(jig_t *jig) {
  uint64_t frame_before = jig_frame(jig);
  jig_stop_t stop = run_board(jig, jig_cycle(jig) + LONGEST_WAIT_FOR_PICTURE);
  if (stop == JIG_TIME) stop = fail(jig, (jig_failure_t){.kind = JIG_NO_PICTURE});
  remember_frame_or_part(jig, stop, frame_before);
  return checked(jig, stop);
}

static uint64_t time_after_ms(const jig_t *jig, uint32_t ms) {
  return board_time(jig->board) - jig->progress.overshoot + (uint64_t)ms * CYCLES_PER_MS;
}

static void remember_ms(jig_t *jig, jig_stop_t stop, uint32_t ms, uint64_t until) {
  if (stop == JIG_TIME) jig->progress.overshoot = board_time(jig->board) - until;
  jig_remember(jig,
               (history_entry_t){.kind = HISTORY_MS, .length = ms, .cut_short = stop != JIG_TIME});
}

jig_stop_t jig_run_ms(jig_t *jig, uint32_t ms) {
  if (ms == 0) return JIG_TIME;
  uint64_t until = time_after_ms(jig, ms);
  jig_stop_t stop = JIG_FRAME;
  while (stop == JIG_FRAME) stop = checked(jig, run_board_by(jig, board_run_to_time, until));
  remember_ms(jig, stop, ms, until);
  return stop;
}

jig_stop_t jig_run_frame_or_ms(jig_t *jig, uint32_t ms) {
  uint64_t until = time_after_ms(jig, ms), frame_before = jig_frame(jig);
  jig_stop_t stop = run_board_by(jig, board_run_to_time, until);
  if (jig_frame(jig) > frame_before || stop == JIG_BREAKPOINT)
    remember_frame_or_part(jig, stop, frame_before);
  else
    remember_ms(jig, stop, ms, until);
  return checked(jig, stop);
}

jig_stop_t jig_run_to(jig_t *jig, const bool flags[FLASH_WORDS], uint64_t within) {
  jig_stop_t stop = JIG_FRAME;
  jig_probes(jig)->breakpoints = flags;
  while (stop == JIG_FRAME && within-- > 0) stop = jig_run_frame(jig);
  jig_probes(jig)->breakpoints = NULL;
  return stop;
}

bool jig_play_by(jig_t *jig, const keys_t *keys, uint32_t longest_ms, jig_advance_t *advance,
                 void *context) {
  uint8_t held = jig_buttons(jig);
  for (size_t i = 0; i < keys->count; i++) {
    keys_step_t piece = keys->steps[i];
    jig_set_buttons(jig, piece.buttons);
    for (uint32_t left = piece.length; left > 0; left -= piece.length) {
      piece.length = piece.unit == KEYS_FRAMES ? 1 : left < longest_ms ? left : longest_ms;
      if (!advance(context, piece)) return false;
    }
  }
  jig_set_buttons(jig, held);
  return true;
}

jig_stop_t jig_run_piece(jig_t *jig, keys_step_t piece) {
  return piece.unit == KEYS_MS ? jig_run_ms(jig, piece.length) : jig_run_frame(jig);
}

static bool run_piece(void *jig, keys_step_t piece) {
  return jig_run_piece(jig, piece) != JIG_FAILED;
}

bool jig_play(jig_t *jig, const keys_t *keys) {
  return jig_play_by(jig, keys, UINT32_MAX, run_piece, jig);
}

void jig_reset(jig_t *jig) {
  board_power_cycle(jig->board);
  begin_silence(jig);
  jig_remember(jig, (history_entry_t){.kind = HISTORY_RESET});
}
