/* A recording, retold as presses between waits, so that it survives small changes of timing.
 *
 *   keys ──▶ replay: what changed when ──▶ replays with a late first press ──▶ the cues that held
 *
 * A wait ends on the very frame that it did in the recording, so on the same build a route is the
 * recording. A variable is a cue if its changes come later when the presses do, which a timer's and
 * a random number's do not. Without symbols, a new picture is the cue. */
#pragma once

#include "base/arena.h"
#include "formats/golden.h"
#include "game/jig/jig.h"

typedef enum { CUE_VARIABLE, CUE_PICTURE, CUE_GOLDEN } cue_kind_t;

/* Time is counted in pieces of the recording: a frame, or some milliseconds that drew nothing. */
typedef struct {
  cue_kind_t kind;
  size_t after;       /* This many pieces. */
  size_t false_since; /* A wait may begin after this many. */
  size_t state;       /* For CUE_VARIABLE, with its value. */
  int64_t value;
  golden_t *picture; /* For the others. What depends on timing matches anything. */
  bool is_unsteady;  /* A golden of which too much does. */
} cue_t;

/* A small variable of the game's own. */
typedef struct {
  const char *path;
  object_t object;
  int64_t value, idle_value;
  size_t changed_after, changes, quick_changes;
  bool has_been_idle, outlasts_presses, is_a_timer;
} route_state_t;

typedef struct {
  keys_step_t *pieces;
  cue_t *cues; /* In order. */
  route_state_t *states;
  size_t piece_count, cue_count, state_count, piece_capacity, cue_capacity, state_capacity;
  arena_t arena;
  bool failed;
} route_t;

/* Retells the game's history, with a golden at each of the cycles, which are in order. Leaves the
 * game as it was. False when memory runs out. */
bool route_find(route_t *route, jig_t *jig, const uint64_t *golden_cycles, size_t golden_count);
void route_free(route_t *route);

/* Writes the scenario, and its pictures in a folder of the same name. Appends what the user should
 * know of it to `notes`. */
bool route_save(const route_t *route, const jig_t *jig, const game_options_t *options,
                const char *path, buffer_t *notes, problem_t *problem);
/* Fails for a path that route_save would refuse. */
bool route_may_save(const char *path, problem_t *problem);
