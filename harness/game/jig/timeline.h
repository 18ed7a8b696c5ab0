/* Replays a game's history from power-on: its buttons, pokes and resets.
 *
 * jig_replay does so in one call. A timeline can also seek to any earlier cycle, by restoring one
 * of the snapshots that it takes on the way and replaying from there.
 *
 *   0 ├────┼────┼────┼────┼──┤ the present */
#pragma once

#include "game/jig/jig.h"

/* Runs the history that led to `end` (NULL for now) again from power-on, then comes back to the
 * present. Only `observer` is called, and it may attach probes; budgets and faults stop nothing.
 * `probes` (or NULL) is attached from `probes_from`, a cycle at which a run or a frame ended.
 * The observer ends the replay early by returning false. False when memory runs out. */
typedef struct {
  const jig_snapshot_t *end;
  jig_observer_t *observer;
  const probes_t *probes;
  uint64_t probes_from;
  heartbeat_t heartbeat; /* At each frame or second. */
  /* How much of the start is of no interest, by both counts. The last 12,000 frames or so can be
   * reached at once, however long the run. */
  struct {
    uint64_t frames, cycles;
  } may_skip;
  /* Called, with the observer's context, after each poke or reset. May be NULL. */
  void (*on_poke)(void *context, bool is_reset);
} jig_replay_t;

bool jig_replay(jig_t *jig, const jig_replay_t *replay);

typedef struct timeline timeline_t;

/* Leaves the game at power-on, with no budget, observers or probes. Closing it brings back the
 * present, whatever the game has done meanwhile. NULL when memory runs out. */
timeline_t *timeline_open(jig_t *jig);
void timeline_close(timeline_t *timeline);

/* The cycle of the present. */
uint64_t timeline_end(const timeline_t *timeline);

/* As jig_run_frame_or_cycle, but it may return JIG_TIME early, and goes no further than the end. */
jig_stop_t timeline_run(timeline_t *timeline, uint64_t cycle);
/* Moves towards the first instruction boundary at or past `cycle`, and returns whether it is there.
 * Each call is short, so call it until it is. */
bool timeline_seek(timeline_t *timeline, uint64_t cycle);
/* The cycle of the last snapshot before `cycle`, which must be above 0. */
uint64_t timeline_snapshot_before(const timeline_t *timeline, uint64_t cycle);
