#include "game/explore/way_finder.h"

#include <string.h>

#include "base/integer.h"
#include "base/random.h"
#include "game/explore/states.h"

/* ---- Hooks ---- */

static size_t read_static_data(jig_t *jig, uint8_t ram[RAM_BYTES]) {
  size_t size = jig_static_size(jig);
  jig_read(jig, SPACE_DATA, RAM_START, ram, size);
  return size;
}

static void widen(attempt_t *attempt, const uint8_t *ram, size_t size) {
  for (size_t i = 0; i < size; i++) {
    attempt->lowest[i] = ram[i] < attempt->lowest[i] ? ram[i] : attempt->lowest[i];
    attempt->highest[i] = ram[i] > attempt->highest[i] ? ram[i] : attempt->highest[i];
  }
}

static bool is_within(const attempt_t *attempt, const uint8_t *ram, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (ram[i] < attempt->lowest[i] || ram[i] > attempt->highest[i]) return false;
  return true;
}

static bool look(void *context, bool wants_cell, explore_observation_t *observation) {
  way_finder_t *finder = context;
  const explore_hooks_t *hooks = &finder->callers->hooks;
  uint8_t ram[RAM_BYTES];
  size_t size = read_static_data(finder->walker.jig, ram);
  if (!finder->locked) widen(&finder->outcome->attempt, ram, size);
  if (finder->locked && is_within(finder->locked, ram, size)) observation->failure = LOOKS_LOCKED;
  return hooks->look(hooks->context, wants_cell, observation);
}

static const explore_hooks_t *callers_hooks(const way_finder_t *finder) {
  return &finder->callers->hooks;
}

static bool save(void *finder, buffer_t *bytes) {
  const explore_hooks_t *hooks = callers_hooks(finder);
  return !hooks->save || hooks->save(hooks->context, bytes);
}

static bool restore(void *finder, const buffer_t *bytes) {
  const explore_hooks_t *hooks = callers_hooks(finder);
  return !hooks->restore || hooks->restore(hooks->context, bytes);
}

static bool identify(void *finder, uint64_t *signature) {
  const explore_hooks_t *hooks = callers_hooks(finder);
  return !hooks->identify || hooks->identify(hooks->context, signature);
}

void way_finder_open(way_finder_t *finder, jig_t *jig, const explore_plan_t *plan,
                     soft_lock_outcome_t *outcome, problem_t *problem) {
  *finder = (way_finder_t){plan, *plan, .outcome = outcome};
  finder->plan.hooks = (explore_hooks_t){finder, look, save, restore, .identify = identify};
  finder->walker =
      (walker_t){jig, &finder->plan, &outcome->outcome.tally, problem, .is_searching = true};
  walker_open(&finder->walker);
}

void way_finder_close(way_finder_t *finder) {
  walker_close(&finder->walker);
  for (size_t i = 0; i < KEPT_WAYS; i++) keys_free(&finder->ways[i]);
}

/* ---- Looking for a way ---- */

turn_result_t way_finder_play(walker_t *walker, const keys_t *keys, uint64_t most_turns) {
  for (const keys_step_t *step = keys->steps; step < keys->steps + keys->count; step++) {
    uint32_t left = step->unit == KEYS_MS ? step->length / TURN_MS : step->length;
    while (left > 0 && most_turns-- > 0) {
      turn_result_t result = walker_turn(walker, step->buttons);
      if (result.kind != FINDING_NONE || result.is_dead_end) return result;
      left -= step->unit == KEYS_MS || !walker->position.silence;
    }
    if (left > 0) break;
  }
  return (turn_result_t){0};
}

static bool is_an_old_way_open(way_finder_t *finder) {
  walker_t *walker = &finder->walker;
  checkpoint_t here = {0};
  walker_save(walker, &here);
  bool is_open = false;
  for (size_t i = 0; i < KEPT_WAYS && !is_open; i++) {
    is_open = way_finder_play(walker, &finder->ways[i], finder->plan.depth).kind == FINDING_GOAL;
    walker_restore(walker, &here);
  }
  checkpoint_free(&here);
  return is_open;
}

static void add_up(way_finder_t *finder, const explore_tally_t *part) {
  explore_tally_t *all = finder->walker.tally;
  uint64_t frames = all->frames + part->frames, unconfirmed = all->unconfirmed + part->unconfirmed;
  if (finder->searches == 1) *all = *part;
  all->frames = frames;
  all->unconfirmed = unconfirmed;
  finder->outcome->attempt.cells = part->cells;
  finder->outcome->attempt.stale_frames = part->frames - part->last_cell_at;
}

static way_t search(way_finder_t *finder, explore_plan_t plan, turn_result_t *failure) {
  walker_t *walker = &finder->walker;
  soft_lock_outcome_t *all = finder->outcome;
  plan.seed += finder->searches++;
  plan.failure_shrinking = 0;
  if (finder->searches > 1) plan.result_shrinking = 0;
  explore_outcome_t outcome = {0};
  walker->has_ended = walker->has_ended || !explore(walker->jig, &plan, &outcome, walker->problem);
  add_up(finder, &outcome.tally);

  way_t way = outcome.result.kind == FINDING_GOAL ? WAY_FOUND : WAY_NOT_FOUND;
  if (outcome.finding_count > 0) {
    *failure = way_finder_play(walker, &outcome.findings[0].keys, UINT32_MAX);
    way = WAY_FAILED;
  } else if (way == WAY_FOUND) {
    if (outcome.tally.frames > all->hardest) all->hardest = outcome.tally.frames;
    keys_t *kept = &finder->ways[finder->searches % KEPT_WAYS];
    kept->count = 0;
    walker_check_memory(walker, keys_extend(kept, &outcome.result.keys));
  }
  if (finder->searches == 1) {
    all->outcome.result = outcome.result;
    all->outcome.furthest = outcome.furthest;
    outcome.result.keys = outcome.furthest = (keys_t){0};
  }
  explore_outcome_free(&outcome);
  return walker->has_ended ? WAY_FAILED : way;
}

/* The way back may be long, and may need a button that the plan leaves out, as at "game over". */
static way_t look_harder(way_finder_t *finder, turn_result_t *failure) {
  enum { TIMES_HARDEST = 30, DEEPER = 4 };
  attempt_t *attempt = &finder->outcome->attempt;
  explore_plan_t plan = finder->plan;
  states_verdict_t verdict = states_exhaust(&finder->walker, plan.effort, &attempt->states);
  if (verdict != STATES_RAN_OUT) attempt->states = 0;
  if (verdict == STATES_REACH_GOAL) return WAY_FOUND;
  if (verdict == STATES_RAN_OUT && plan.buttons == ALL_BUTTONS) return WAY_NOT_FOUND;

  plan.effort = greater(verdict == STATES_RAN_OUT ? plan.effort / 10 : plan.effort,
                        TIMES_HARDEST * finder->outcome->hardest);
  plan.depth = DEEPER * plan.depth + finder->walker.position.frames;
  plan.later = ALL_BUTTONS & ~plan.buttons;
  plan.buttons = ALL_BUTTONS;
  return search(finder, plan, failure);
}

way_t way_finder_look(way_finder_t *finder, turn_result_t *failure) {
  enum { LEAST_EFFORT = 1000, TIMES_HARDEST = 3 };
  attempt_t *attempt = &finder->outcome->attempt;
  uint64_t began = finder->walker.tally->frames;
  *attempt = (attempt_t){0};
  memset(attempt->lowest, UINT8_MAX, sizeof attempt->lowest);

  explore_plan_t plan = finder->plan;
  bool is_first = finder->searches == 0;
  if (!is_first) {
    plan.effort = greater(LEAST_EFFORT, TIMES_HARDEST * finder->outcome->hardest);
    plan.depth += finder->walker.position.frames;
  }
  way_t way = is_an_old_way_open(finder) ? WAY_FOUND : search(finder, plan, failure);
  if (way == WAY_NOT_FOUND && !is_first) way = look_harder(finder, failure);
  if (way == WAY_NOT_FOUND && is_first &&
      states_exhaust(&finder->walker, plan.effort, &attempt->states) != STATES_RAN_OUT)
    attempt->states = 0;
  attempt->frames = finder->walker.tally->frames - began;
  return finder->walker.has_ended ? WAY_FAILED : way;
}
