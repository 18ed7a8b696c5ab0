/* The part of the soft-lock search that asks whether the goal can be reached from a state. */
#pragma once

#include "game/explore/soft_lock.h"
#include "game/explore/walker.h"

enum { KEPT_WAYS = 2 };

/* Open it in place, and do not move it. */
typedef struct {
  const explore_plan_t *callers;
  explore_plan_t plan; /* The same, with hooks that watch the RAM. */
  walker_t walker;
  soft_lock_outcome_t *outcome;
  uint64_t searches;
  keys_t ways[KEPT_WAYS]; /* That have worked lately. */

  /* While this is set, a state within its ranges is a failure with the signature LOOKS_LOCKED. */
  const attempt_t *locked;
} way_finder_t;

enum { LOOKS_LOCKED = 1 };

void way_finder_open(way_finder_t *finder, jig_t *jig, const explore_plan_t *plan,
                     soft_lock_outcome_t *outcome, problem_t *problem);
void way_finder_close(way_finder_t *finder);

typedef enum { WAY_FOUND, WAY_NOT_FOUND, WAY_FAILED } way_t;

/* Looks from where the walker is, with rising effort, and fills in the outcome's attempt. The first
 * search is the caller's own, and gives the outcome its result. After WAY_FAILED the search has
 * ended, or the walker has come to a failure, which is `failure`. Otherwise it is where it was. */
way_t way_finder_look(way_finder_t *finder, turn_result_t *failure);

/* Plays the keys by turns, until one has a result. */
turn_result_t way_finder_play(walker_t *walker, const keys_t *keys, uint64_t most_turns);
