/* Compares a slow frame with a typical one, function by function. */
#pragma once

#include "game/jig/jig.h"
#include "game/measure/frame_stats.h"

/* Ten seconds: long enough to be typical, short enough to be the same part of the game. */
enum { TYPICAL_RECENT_FRAMES = 600 };

/* Finds a typical frame: the one of median work among those of the latest that kept to the
 * budget, not counting the slow one. Add the frames in order. */
typedef struct {
  jig_budget_t budget;
  uint64_t slow_frame;
  uint64_t too_early; /* Frames up to this one do not count. */
  start_up_filter_t filter;
  probe_frame_t recent[TYPICAL_RECENT_FRAMES];
  uint64_t count;
} typical_t;

typical_t typical_begin(jig_budget_t budget, uint64_t slow_frame, uint64_t last_frame);
void typical_add(typical_t *typical, const probe_frame_t *frame);
/* Its number is 0 if there is none. */
probe_frame_t typical_find(typical_t *typical);

/* Appends why the last run failed. For a budget of work or period, that goes on to name the
 * function most likely to blame, and the others that grew. */
void blame_describe_failure(jig_t *jig, heartbeat_t heartbeat, buffer_t *text);
