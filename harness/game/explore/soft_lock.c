#include "game/explore/soft_lock.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "game/explore/presses.h"
#include "game/explore/shrink.h"
#include "game/explore/way_finder.h"

enum { MOST_KNOWN = 128, KNOWN_ON_THE_WAY = 32 };

typedef struct {
  way_finder_t finder;
  soft_lock_outcome_t *outcome;
  random_t random;
  checkpoint_t known[MOST_KNOWN]; /* States from which the goal can be reached. */
  size_t known_count;
  attempt_t locked;
} hunt_t;

/* ---- Straying ---- */

static void keep_known(hunt_t *hunt) {
  size_t index =
      hunt->known_count < MOST_KNOWN
          ? hunt->known_count++
          : KNOWN_ON_THE_WAY + random_below(&hunt->random, MOST_KNOWN - KNOWN_ON_THE_WAY);
  walker_save(&hunt->finder.walker, &hunt->known[index]);
}

static void keep_the_way(hunt_t *hunt) {
  walker_t *walker = &hunt->finder.walker;
  scoped_buffer_t path = {0};
  way_finder_play(walker, &hunt->outcome->outcome.result.keys, UINT32_MAX);
  turns_assign(&path, &walker->path);
  walker_restore(walker, &walker->start);
  keep_known(hunt);
  for (size_t turn = 1; turn < path.size; turn++) {
    walker_turn(walker, turns_buttons(&path, turn - 1));
    if (turn % (path.size / KNOWN_ON_THE_WAY + 1) == 0) keep_known(hunt);
  }
}

/* Presses at random, and then may dawdle, since some ways close only with time. */
static turn_result_t stray(hunt_t *hunt) {
  enum { SHORTEST = 16, DOUBLINGS = 5, SHORTEST_WAIT = 80, LONGEST_WAIT = 1280 };
  walker_t *walker = &hunt->finder.walker;
  random_t *random = &hunt->random;
  walker_restore(walker, &hunt->known[random_below(random, (uint32_t)hunt->known_count)]);
  presses_t presses = presses_begin(random, walker->plan->buttons, jig_buttons(walker->jig));
  uint32_t pressing = random_below(random, (uint32_t)SHORTEST << random_below(random, DOUBLINGS));
  uint32_t waiting = random_below(random, 3) ? SHORTEST_WAIT : 1;
  while (waiting > 1 && waiting < LONGEST_WAIT && random_below(random, 2)) waiting *= 2;
  turn_result_t result = {0};
  for (uint32_t turn = 0; turn < pressing + waiting; turn++) {
    result = walker_turn(walker, turn < pressing ? presses_next(&presses, random) : 0);
    if (result.kind != FINDING_NONE || result.is_dead_end) break;
  }
  return result;
}

/* ---- A finding ---- */

static void add_finding(hunt_t *hunt, finding_t finding, const turns_t *path) {
  explore_outcome_t *outcome = &hunt->outcome->outcome;
  walker_check_memory(&hunt->finder.walker, turns_to_keys(path, &finding.keys));
  finding.frames = keys_frames(&finding.keys);
  finding.presses = turns_presses(path);
  outcome->findings[outcome->finding_count++] = finding;
}

static finding_t shrink_path(hunt_t *hunt, uint64_t signature, turns_t *path) {
  walker_t *walker = &hunt->finder.walker;
  finding_t finding = {FINDING_FAILURE, signature, .found_after = walker->tally->frames,
                       .frames_as_found = walker->position.frames};
  turns_assign(path, &walker->path);
  walker->is_searching = false;
  shrink(walker, &finding, NULL, walker->plan->failure_shrinking, path);
  walker->is_searching = true;
  return finding;
}

static void add_failure(hunt_t *hunt, turn_result_t failure) {
  scoped_buffer_t path = {0};
  finding_t finding = shrink_path(hunt, failure.signature, &path);
  add_finding(hunt, finding, &path);
}

/* A byte that changes while nothing is pressed is a clock, which says nothing of the lock. */
static void ignore_clocks(hunt_t *hunt) {
  enum { TURNS = 300 };
  walker_t *walker = &hunt->finder.walker;
  attempt_t *idle = &hunt->outcome->attempt;
  for (size_t i = 0; i < RAM_BYTES; i++) idle->lowest[i] = UINT8_MAX, idle->highest[i] = 0;
  checkpoint_t here = {0};
  walker_save(walker, &here);
  for (int turn = 0; turn < TURNS && walker_turn(walker, 0).kind == FINDING_NONE;) turn++;
  walker_restore(walker, &here);
  checkpoint_free(&here);
  for (size_t i = 0; i < RAM_BYTES; i++)
    if (idle->lowest[i] < idle->highest[i])
      hunt->locked.lowest[i] = 0, hunt->locked.highest[i] = UINT8_MAX;
}

/* Testing each edit of the path would cost a search. So it is shrunk to any state whose RAM is like
 * that of the locked states, and only the result is tested. */
static void add_soft_lock(hunt_t *hunt) {
  way_finder_t *finder = &hunt->finder;
  walker_t *walker = &finder->walker;
  const attempt_t first = hunt->locked = hunt->outcome->attempt;
  scoped_buffer_t found = {0}, path = {0};
  turns_assign(&found, &walker->path);
  ignore_clocks(hunt);
  finder->locked = &hunt->locked;
  finding_t finding = shrink_path(hunt, LOOKS_LOCKED, &path);
  finder->locked = NULL;
  finding.kind = FINDING_SOFT_LOCK;

  walker_restore(walker, &walker->start);
  for (size_t turn = 0; turn < path.size; turn++) walker_turn(walker, turns_buttons(&path, turn));
  bool is_shrunk = turns_cost(&path) < turns_cost(&found) &&
                   way_finder_look(finder, &(turn_result_t){0}) == WAY_NOT_FOUND;
  if (!is_shrunk) hunt->outcome->attempt = first;
  add_finding(hunt, finding, is_shrunk ? &path : &found);
}

/* The game is at the start. */
static void list_stuck_variables(jig_t *jig, soft_lock_outcome_t *outcome) {
  enum { MOST_LISTED = 6 };
  const attempt_t *attempt = &outcome->attempt;
  const symbols_t *symbols = jig_symbols(jig);
  const variable_t *variable;
  for (size_t i = 0, listed = 0;
       symbols && listed < MOST_LISTED && (variable = symbols_variable(symbols, i)); i++) {
    const object_t *object = &variable->object;
    uint32_t at = object->address - RAM_START, size = object_size(object);
    uint8_t was[SCALAR_MOST_BYTES];
    if (object->space != SPACE_DATA || !type_is_scalar(object->type) || at >= RAM_BYTES ||
        !jig_read(jig, SPACE_DATA, object->address, was, size) ||
        memcmp(attempt->lowest + at, attempt->highest + at, size) != 0 ||
        memcmp(attempt->lowest + at, was, size) == 0)
      continue;
    buffer_printf(&outcome->stuck, "%s%s = ", listed++ ? ", " : "", variable->name);
    object_format(object, attempt->lowest + at, &outcome->stuck);
  }
}

/* ---- The whole search ---- */

static void try_states(hunt_t *hunt) {
  walker_t *walker = &hunt->finder.walker;
  turn_result_t result = {0};
  way_t way = way_finder_look(&hunt->finder, &result);
  if (way == WAY_FOUND) keep_the_way(hunt);
  uint64_t last_frame = walker->tally->frames + walker->plan->effort;
  while (way == WAY_FOUND && !walker->has_ended && walker->tally->frames < last_frame) {
    result = stray(hunt);
    if (result.kind == FINDING_GOAL || result.is_dead_end) continue;
    way = result.kind == FINDING_FAILURE ? WAY_FAILED : way_finder_look(&hunt->finder, &result);
    hunt->outcome->states_tried += way == WAY_FOUND;
    if (way == WAY_FOUND && walker->position.frames < walker->plan->depth) keep_known(hunt);
    if (way == WAY_NOT_FOUND) add_soft_lock(hunt);
  }
  if (way == WAY_FAILED && !walker->has_ended) add_failure(hunt, result);
}

bool soft_lock_search(jig_t *jig, const explore_plan_t *plan, soft_lock_outcome_t *outcome,
                      problem_t *problem) {
  *outcome = (soft_lock_outcome_t){0};
  hunt_t *hunt = calloc(1, sizeof *hunt);
  if (!hunt) return problem_out_of_memory(problem);
  hunt->outcome = outcome;
  hunt->random.state = random_mix(plan->seed + 1);
  way_finder_open(&hunt->finder, jig, plan, outcome, problem);
  try_states(hunt);
  way_finder_close(&hunt->finder);
  bool has_finished = !hunt->finder.walker.has_ended;
  if (has_finished && outcome->outcome.findings[0].kind == FINDING_SOFT_LOCK)
    list_stuck_variables(jig, outcome);
  for (size_t i = 0; i < hunt->known_count; i++) checkpoint_free(&hunt->known[i]);
  free(hunt);
  return has_finished;
}

void soft_lock_outcome_free(soft_lock_outcome_t *outcome) {
  explore_outcome_free(&outcome->outcome);
  buffer_free(&outcome->stuck);
}

void soft_lock_describe_attempt(const soft_lock_outcome_t *outcome, buffer_t *text) {
  const attempt_t *attempt = &outcome->attempt;
  buffer_printf(text, "it tried %" PRIu64 " frames from there, and ", attempt->frames);
  if (attempt->states)
    buffer_printf(text, "ran out of states: the buttons lead to %" PRIu64 ", and none is the goal",
                  attempt->states);
  else
    buffer_printf(text, "did not run out of states, so this is no proof");
  if (!attempt->states && attempt->cells)
    buffer_printf(text,
                  "; it reached %" PRIu64 " cell%s, and no new one in the last %" PRIu64 " frames",
                  attempt->cells, PLURAL(attempt->cells), attempt->stale_frames);
  if (outcome->hardest)
    buffer_printf(text, "\nfrom other states the goal took at most %" PRIu64 " frames to find",
                  outcome->hardest);
  if (outcome->stuck.size)
    buffer_printf(text, "\nthese had changed, and never did again: %s",
                  buffer_text(&outcome->stuck));
}
