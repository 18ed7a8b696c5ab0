/* Searches for a soft lock: a state from which the goal can no longer be reached.
 *
 *   reach the goal ──▶ stray from a known state ──▶ is there still a way? ──yes──▶ a known state
 *                                                          │ no
 *                                                   try far harder ──▶ shrink ──▶ try again
 *
 * A game that is locked stays locked, so only the end of each stray walk is tested. Like `explore`,
 * it starts from the jig's present state and leaves the game there. */
#pragma once

#include "game/explore/explore.h"

/* How hard a way to the goal was looked for, from one state. */
typedef struct {
  uint64_t frames;
  uint64_t states;       /* Not 0 if it ran out of them, and so there is no way. */
  uint64_t cells;        /* Of the longest search. */
  uint64_t stale_frames; /* That it went on for after its last new cell. */
  uint8_t lowest[RAM_BYTES], highest[RAM_BYTES]; /* Of each byte of static data meanwhile. */
} attempt_t;

typedef struct {
  /* `result` is the goal, if it could be reached from the start. A soft lock is a finding of the
   * kind FINDING_SOFT_LOCK; a failure that was met on the way is a finding as usual. */
  explore_outcome_t outcome;
  uint64_t states_tried; /* From which the goal was reached. */
  uint64_t hardest;      /* The most effort that one of them took. */
  attempt_t attempt;     /* From the soft lock, or from the start if the goal was never reached. */
  buffer_t stuck;        /* "is_plate_used = 1": variables that had changed, and never did again. */
} soft_lock_outcome_t;

/* The plan's effort is for trying states. Each that seems locked gets as much again, or more. The
 * outcome must be freed either way. */
bool soft_lock_search(jig_t *jig, const explore_plan_t *plan, soft_lock_outcome_t *outcome,
                      problem_t *problem);
void soft_lock_outcome_free(soft_lock_outcome_t *outcome);

/* Appends how hard the attempt was, and whether it ran out of states. */
void soft_lock_describe_attempt(const soft_lock_outcome_t *outcome, buffer_t *text);
