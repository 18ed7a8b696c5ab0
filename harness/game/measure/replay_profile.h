/* Profiles of what a game has already done, and the blame for a broken budget.
 *
 * Each replays the game's history, so an ordinary run pays nothing. The game is left as it was.
 * A profiled replay is slow, so `pulse` (or NULL) is called at each frame as a sign of life, and
 * must return true. They fill empty profiles, and return false only when memory runs out. */
#pragma once

#include "game/jig/jig.h"
#include "game/measure/profile.h"

/* From the cycle `from`, at which a run or a frame ended, to `end` (NULL for now). */
bool jig_profile_since(jig_t *jig, uint64_t from, const jig_snapshot_t *end, jig_observer_t *pulse,
                       profile_t *profile);

/* One frame of the history, counting from 1. The profile is empty if there was no such frame. */
bool jig_profile_frame(jig_t *jig, uint64_t frame, jig_observer_t *pulse, profile_t *profile);

/* Both of those, up to now, in one pass. `frame` must not start before `from`. */
bool jig_profile_run(jig_t *jig, uint64_t from, uint64_t frame, profile_t *whole,
                     profile_t *of_frame);

/* If the last run broke a budget of work or period, appends lines that name the guilty function
 * and the others that grew against a typical frame. Each line starts with a line feed. */
void jig_blame_budget(jig_t *jig, jig_observer_t *pulse, buffer_t *text);
