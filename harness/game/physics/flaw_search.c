#include "game/physics/flaw_search.h"

#include <math.h>
#include <string.h>

#include "base/random.h"

typedef struct {
  watcher_t *watcher;
  const explore_plan_t *plan; /* The caller's. */
} search_t;

static uint64_t mix_in(uint64_t hash, double value, int grain) {
  return random_mix(hash + 1) ^ (uint64_t)(int64_t)floor(value / grain);
}

static uint64_t place_of(const body_state_t *state, int grain) {
  return mix_in(mix_in(state->room, state->x, grain), state->y, grain);
}

/* The diagonal with which the body slides along a wall, or 0. */
static uint8_t sliding_push(const trail_t *trail) {
  enum { FRAMES = 3 };
  if (trail_length(trail) <= FRAMES) return 0;
  const trail_point_t *now = trail_ago(trail, 0), *then = trail_ago(trail, FRAMES);
  uint8_t push = now->buttons & (HOLD_ACROSS | HOLD_ALONG);
  bool is_diagonal = way_held(push) && __builtin_popcount(push) == 2;
  return is_diagonal && then->buttons == now->buttons && (now->x == then->x) != (now->y == then->y)
             ? push
             : 0;
}

/* Each stretch of wall is worth a slide each way. */
static uint64_t cell_of(const watcher_t *watcher) {
  const trail_t *trail = &watcher->trail;
  enum { CELL_SIZE = 12 };
  const body_state_t *now = &trail->now;
  if (!now->is_alive) return 0;
  return place_of(now, CELL_SIZE) + (watcher->kinds >> FLAW_SNAG & 1 ? sliding_push(trail) : 0);
}

static bool look(void *context, bool wants_cell, explore_observation_t *observation) {
  enum { SAME_PLACE = 16 };
  const search_t *search = context;
  watcher_t *watcher = search->watcher;
  if (wants_cell) observation->cell = cell_of(watcher);
  uint64_t place = place_of(&watcher->trail.now, SAME_PLACE);
  if (wants_cell && watcher->kinds >> FLAW_POP & 1 && pop_is_near(&watcher->trail, watcher->body))
    observation->near_miss = place | 1;
  flaw_t flaw;
  if (watcher_finds(watcher, &flaw, &observation->extra_frames))
    observation->failure = random_mix(flaw.kind + 1 + (search->plan->finds_all ? place : 0)) | 1;
  return !watcher->has_ended;
}

/* The trail follows the caller's own state. */
static bool save(void *context, buffer_t *bytes) {
  const search_t *search = context;
  const explore_hooks_t *hooks = &search->plan->hooks;
  bytes->size = 0;
  if (hooks->save && !hooks->save(hooks->context, bytes)) return false;
  buffer_append(bytes, &search->watcher->trail, sizeof(trail_t));
  return !bytes->failed;
}

static bool restore(void *context, const buffer_t *bytes) {
  const search_t *search = context;
  const explore_hooks_t *hooks = &search->plan->hooks;
  buffer_t callers = {bytes->data, .size = bytes->size - sizeof(trail_t)};
  trail_t trail;
  memcpy(&trail, bytes->data + callers.size, sizeof trail);
  watcher_resume(search->watcher, &trail);
  return !hooks->restore || hooks->restore(hooks->context, &callers);
}

static bool identify(void *context, uint64_t *signature) {
  const search_t *search = context;
  const explore_hooks_t *hooks = &search->plan->hooks;
  return !search->watcher->has_ended &&
         (!hooks->identify || hooks->identify(hooks->context, signature));
}

static bool on_progress(void *context, const explore_tally_t *tally) {
  const explore_hooks_t *hooks = &((const search_t *)context)->plan->hooks;
  return !hooks->on_progress || hooks->on_progress(hooks->context, tally);
}

/* Whether up or down takes the body somewhere else for good, as in a game seen from above. */
static bool steers_vertically(watcher_t *watcher) {
  enum { FRAMES = 16 };
  experiment_t experiment = experiment_begin(watcher->jig, watcher->body);
  scoped_moment_t rest = {0};
  bool steers = experiment_settle(&experiment) < 0;
  experiment_save(&experiment, &rest);
  for (int button = BUTTON_UP; button <= BUTTON_DOWN && !steers; button++) {
    experiment_restore(&experiment, &rest);
    experiment_hold(&experiment, (uint8_t)(1U << button), FRAMES);
    experiment_settle(&experiment);
    steers = !is_level(experiment.now.y, rest.body.y);
  }
  watcher->has_ended = !experiment_end(&experiment);
  return steers;
}

/* Snags and pops are met while walking, which A and B mostly get in the way of. But they may be the
 * way to the rest of the level. */
static explore_plan_t plan_for(search_t *search) {
  explore_plan_t plan = *search->plan;
  plan.has_cells = true;
  unsigned kinds = search->watcher->kinds;
  plan.pushes_diagonally =
      kinds >> FLAW_SNAG & 1 && (kinds == 1U << FLAW_SNAG || steers_vertically(search->watcher));
  if (!(kinds >> FLAW_TUNNELLING & 1))
    plan.later = HOLD_A | HOLD_B | (plan.pushes_diagonally ? 0 : HOLD_ALONG);
  plan.hooks = (explore_hooks_t){search, look, save, restore, identify, .on_progress = on_progress};
  return plan;
}

bool flaw_search(watcher_t *watcher, const explore_plan_t *plan, explore_outcome_t *outcome,
                 problem_t *problem) {
  search_t search = {watcher, plan};
  explore_plan_t own = plan_for(&search);
  *outcome = (explore_outcome_t){0};
  watcher_open(watcher);
  bool has_finished = watcher->has_ended ? problem_set(problem, "the search was stopped")
                                         : explore(watcher->jig, &own, outcome, problem);
  watcher_close(watcher);
  return has_finished;
}
