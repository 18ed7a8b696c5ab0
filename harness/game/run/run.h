/* Runs a game with no script, for a time or through a recording, and keeps its frame times. This is
 * what `ardujig run` and `ardujig profile` do. */
#pragma once

#include "game/jig/jig.h"
#include "game/measure/frame_stats.h"
#include "game/measure/profile.h"

/* With a context, these stand in for the jig's own calls, so that a debugger can drive the game. A
 * cycle of UINT64_MAX stands for jig_run_frame, and JIG_BREAKPOINT ends the run. */
typedef struct {
  jig_stop_t (*run_frame_or_cycle)(void *context, uint64_t cycle);
  jig_stop_t (*run_ms)(void *context, uint32_t ms);
  void *context;
} run_driver_t;

/* With no frames, seconds or keys it runs for ten seconds. */
typedef struct {
  uint64_t frames;
  double seconds;
  const keys_t *keys; /* Or NULL. */
  bool no_presses;    /* Otherwise a timed run taps buttons on a screen that draws nothing. */
  uint64_t skip;      /* Frames to leave out of the figures. */
  double fps;         /* The rate to judge by, or 0 for the game's own. */
  run_driver_t driver;
} run_plan_t;

/* Set the game and the plan, and leave zeros in the rest. */
typedef struct {
  jig_t *jig;
  run_plan_t plan;
  uint64_t end_cycle;
  start_up_filter_t filter;

  frame_stats_t stats;
  uint64_t first_frame;
  uint64_t profile_from; /* The cycle at which the skipped frames ended. */
  spread_t paced;        /* The periods of the frames that waited. */
  uint16_t stack;        /* The peak of the whole run. */
  uint64_t presses;      /* Made to get past screens that drew nothing. */
  bool failed;
  buffer_t failure;
  buffer_t stop; /* Where the game stopped for good, if it did. Some do so on purpose. */

  bool is_profiled;
  profile_t whole, worst;
} run_t;

/* Runs the game from power-on. A game that fails sets `failed`. */
void run_play(run_t *run);
/* Adds the profiles of the whole run and of its worst frame. False when memory runs out. */
bool run_profile(run_t *run);
void run_free(run_t *run);

/* The cycles that a frame has: by `fps`, or as the game paces itself, or else at 60 a second. */
uint64_t run_frame_length(const run_t *run);
static inline uint64_t run_dropped_frames(const run_t *run) {
  return spread_count_above(&run->stats.work, run_frame_length(run));
}

/* The figures for people, with the `top` rows of each profile; and for programs. */
void run_format_text(const run_t *run, size_t top, buffer_t *text);
void run_format_json(const run_t *run, uint64_t seed, buffer_t *text);
