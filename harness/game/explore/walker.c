#include "game/explore/walker.h"

#include <string.h>

#include "base/random.h"

enum {
  FRAMES_PER_REPORT = 256,
  CYCLES_PER_FRAME = EXPLORE_MS_PER_FRAME * CYCLES_PER_MS,
  SCORE_BITS = 56,
};

bool walker_check_memory(walker_t *walker, bool was_enough) {
  if (!was_enough && !walker->has_ended) problem_out_of_memory(walker->problem);
  walker->has_ended |= !was_enough;
  return was_enough;
}

bool walker_check_hook(walker_t *walker, bool goes_on) {
  if (!goes_on && !walker->has_ended) problem_set(walker->problem, "the search was stopped");
  walker->has_ended |= !goes_on;
  return goes_on;
}

/* ---- Checkpoints ---- */

void walker_save(walker_t *walker, checkpoint_t *checkpoint) {
  const explore_hooks_t *hooks = &walker->plan->hooks;
  if (walker->has_ended) return;
  jig_snapshot_free(checkpoint->machine);
  checkpoint->machine = jig_save(walker->jig);
  jig_t *twin = walker->plan->twin.jig;
  jig_snapshot_free(checkpoint->twin);
  checkpoint->twin = twin ? jig_save(twin) : NULL;
  turns_assign(&checkpoint->path, &walker->path);
  checkpoint->position = walker->position;
  bool is_whole = checkpoint->machine && (checkpoint->twin || !twin) && !checkpoint->path.failed;
  if (walker_check_memory(walker, is_whole) && hooks->save)
    walker_check_hook(walker, hooks->save(hooks->context, &checkpoint->caller_state));
}

void walker_restore(walker_t *walker, const checkpoint_t *checkpoint) {
  const explore_hooks_t *hooks = &walker->plan->hooks;
  if (walker->has_ended) return;
  jig_restore(walker->jig, checkpoint->machine);
  if (checkpoint->twin) jig_restore(walker->plan->twin.jig, checkpoint->twin);
  turns_assign(&walker->path, &checkpoint->path);
  walker->position = checkpoint->position;
  if (hooks->restore)
    walker_check_hook(walker, hooks->restore(hooks->context, &checkpoint->caller_state));
}

void checkpoint_free(checkpoint_t *checkpoint) {
  jig_snapshot_free(checkpoint->machine);
  jig_snapshot_free(checkpoint->twin);
  buffer_free(&checkpoint->caller_state);
  buffer_free(&checkpoint->path);
  *checkpoint = (checkpoint_t){0};
}

size_t checkpoint_size(const checkpoint_t *checkpoint) {
  if (!checkpoint->machine) return 0;
  /* The jig's history of the path is shared with other checkpoints in part. */
  return jig_snapshot_size(checkpoint->machine) + checkpoint->caller_state.capacity +
         2 * checkpoint->path.capacity;
}

void walker_open(walker_t *walker) {
  const probe_frame_t *last = jig_last_frame(walker->jig);
  walker->position.is_paced = !frame_is_start_up(last) && last->waited;
  walker_save(walker, &walker->start);
  walker_set_checking(walker, false);
}

void walker_set_checking(walker_t *walker, bool is_checking) {
  if (!walker->plan->checking) return;
  walker->is_checking = is_checking;
  jig_pause_checker(walker->jig, !is_checking);
}

void walker_close(walker_t *walker) {
  walker_set_checking(walker, true);
  walker_restore(walker, &walker->start);
  checkpoint_free(&walker->start);
  buffer_free(&walker->path);
}

/* ---- Results ---- */

static turn_result_t judge_failure(walker_t *walker) {
  const explore_hooks_t *hooks = &walker->plan->hooks;
  const jig_failure_t *failure = jig_failure(walker->jig);
  uint64_t cause = 0;
  walker_check_memory(walker, failure->kind != JIG_OUT_OF_MEMORY);
  if (failure->kind == JIG_OBSERVER && hooks->identify)
    walker_check_hook(walker, hooks->identify(hooks->context, &cause));
  if (failure->kind == JIG_FAULT) cause = fault_signature(&failure->fault);

  bool has_quit = failure->kind == JIG_FAULT && failure->fault.kind == FAULT_WATCHDOG_RESET &&
                  failure->fault.subject != RESET_UNPLANNED;
  if (has_quit || walker->has_ended) return (turn_result_t){.is_dead_end = true};
  return (turn_result_t){FINDING_FAILURE, .signature = random_mix(cause) + failure->kind};
}

static turn_result_t judge_turn(walker_t *walker, jig_stop_t stop) {
  const explore_twin_t *twin = &walker->plan->twin;
  if (!twin->jig) return stop == JIG_FAILED ? judge_failure(walker) : walker_look(walker);
  twin_verdict_t verdict = twin->follow(twin->context, stop);
  if (verdict == TWIN_AGREES) return walker_look(walker);
  return (turn_result_t){verdict == TWIN_DIFFERS ? FINDING_FAILURE : FINDING_NONE,
                         .is_dead_end = verdict == TWIN_ENDED};
}

/* The bits of a double, changed so that they sort as the numbers do. */
static uint64_t sortable(double score) {
  uint64_t bits;
  score += 0.0; /* -0 is 0. */
  memcpy(&bits, &score, sizeof bits);
  return bits >> 63 ? ~bits : bits | 1ULL << 63;
}

double finding_score(const finding_t *finding) {
  uint64_t bits = finding->score >> 63 ? finding->score ^ 1ULL << 63 : ~finding->score;
  double score;
  memcpy(&score, &bits, sizeof score);
  return score;
}

static uint64_t *effort_of(const walker_t *walker) {
  return walker->is_searching ? &walker->tally->frames : &walker->tally->shrinking_frames;
}

turn_result_t walker_look(walker_t *walker) {
  const explore_hooks_t *hooks = &walker->plan->hooks;
  explore_observation_t observation = {0};
  if (hooks->look && !walker->has_ended)
    walker_check_hook(walker, hooks->look(hooks->context, walker->is_searching, &observation));
  if (walker->has_ended) return (turn_result_t){.is_dead_end = true};
  *effort_of(walker) += observation.extra_frames;
  if (observation.failure)
    return (turn_result_t){FINDING_FAILURE, .signature = observation.failure};
  return (turn_result_t){
      observation.is_goal ? FINDING_GOAL : FINDING_NONE, .cell = observation.cell,
      .near_miss = observation.near_miss,
      .score = walker->plan->maximize == EXPLORE_SCORE ? sortable(observation.score) : 0};
}

uint64_t score_value(uint64_t score) { return score & ((1ULL << SCORE_BITS) - 1); }

/* An early frame is part of the start-up if the game does not yet wait for its frames, or if it
 * is a delay such as comes with no button pressed. */
static bool is_start_up(walker_t *walker, const probe_frame_t *frame) {
  bool was_paced = walker->position.is_paced;
  walker->position.is_paced |= !frame_is_start_up(frame) && frame->waited;
  if (frame->number > START_UP_FRAMES) return false;
  if (frame->work < 2 * CYCLES_PER_FRAME) return !was_paced;
  if (walker->is_watching_start_up && !frame_is_start_up(frame) &&
      frame->work > walker->start_up_delay)
    walker->start_up_delay = frame->work;
  return !was_paced || frame->work <= walker->start_up_delay + walker->start_up_delay / 8;
}

/* For work, an ordinary frame has rank 2, a frame of the start-up 1, and the very first frame 0. A
 * frame in which the buttons changed has rank 1 too, as it may have spent its time in a loop of
 * delays, waiting for that change. */
static uint64_t score_frame(walker_t *walker) {
  const probe_frame_t *frame = jig_last_frame(walker->jig);
  if (walker->plan->maximize == EXPLORE_NOTHING) return 0;
  if (walker->plan->maximize == EXPLORE_STACK) return frame->stack;
  uint64_t rank = is_start_up(walker, frame) || walker->position.buttons_changed
                      ? !frame_is_start_up(frame)
                      : 2;
  return rank << SCORE_BITS | frame->work;
}

/* ---- Turns ---- */

/* Counts a turn as effort. A slow frame costs as much as the quick ones that would fit in it. */
static void charge(walker_t *walker, uint64_t cycles) {
  const explore_hooks_t *hooks = &walker->plan->hooks;
  uint64_t frames = (cycles + CYCLES_PER_FRAME / 8) / CYCLES_PER_FRAME;
  if (frames == 0) frames = 1;
  *effort_of(walker) += frames;
  walker->unreported_frames += frames;
  if (walker->unreported_frames < FRAMES_PER_REPORT || !hooks->on_progress) return;
  walker->unreported_frames = 0;
  walker_check_hook(walker, hooks->on_progress(hooks->context, walker->tally));
}

/* Arduboy2 looks for UP at start-up, and then is a flashlight until it is switched off. */
uint8_t walker_safe_buttons(const walker_t *walker, uint8_t buttons) {
  enum { FLASHLIGHT_CYCLES = 500 * CYCLES_PER_MS };
  bool is_starting = walker->plan->finds_all && jig_cycle(walker->jig) < FLASHLIGHT_CYCLES;
  return is_starting ? buttons & (uint8_t) ~(1U << BUTTON_UP) : buttons;
}

turn_result_t walker_turn(walker_t *walker, uint8_t buttons) {
  if (walker->has_ended) return (turn_result_t){.is_dead_end = true};
  uint64_t began = jig_cycle(walker->jig);
  position_t *position = &walker->position;
  position->buttons_changed =
      position->silence && (position->buttons_changed || buttons != jig_buttons(walker->jig));
  jig_set_buttons(walker->jig, buttons);
  jig_stop_t stop = jig_run_frame_or_ms(walker->jig, TURN_MS);

  bool is_silent = stop == JIG_TIME;
  uint8_t turn = is_silent ? buttons | TURN_SILENT : buttons;
  buffer_append(&walker->path, &turn, 1);
  walker_check_memory(walker, !walker->path.failed);
  position->frames += is_silent ? FRAMES_PER_SILENT_TURN : 1;
  position->silence = is_silent ? position->silence + 1 : 0;

  turn_result_t result = judge_turn(walker, stop);
  if (stop == JIG_FRAME && walker->plan->maximize != EXPLORE_SCORE)
    result.score = score_frame(walker);
  charge(walker, jig_cycle(walker->jig) - began);
  return result;
}

turn_result_t walker_walk(walker_t *walker, const turns_t *path) {
  walker_restore(walker, &walker->start);
  turn_result_t result = {0};
  for (size_t turn = 0; turn < path->size && result.kind != FINDING_FAILURE; turn++)
    result = walker_turn(walker, turns_buttons(path, turn));
  return result;
}

bool walker_confirm(walker_t *walker, turn_result_t result) {
  checkpoint_t here = {0};
  scoped_keys_t keys = {0};
  uint64_t cycle = jig_cycle(walker->jig);
  walker_check_memory(walker, turns_to_keys(&walker->path, &keys));
  walker_save(walker, &here);
  walker_restore(walker, &walker->start);

  bool is_same = false;
  if (!walker->has_ended) {
    turn_result_t again = walker->plan->twin.jig         ? walker_walk(walker, &here.path)
                          : jig_play(walker->jig, &keys) ? walker_look(walker)
                                                         : judge_failure(walker);
    is_same = again.kind == result.kind && again.signature == result.signature &&
              !again.is_dead_end && jig_cycle(walker->jig) == cycle;
  }
  walker_restore(walker, &here);
  checkpoint_free(&here);
  return is_same && !walker->has_ended;
}
