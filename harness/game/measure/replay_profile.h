/* Profiles of what a game has already done. Each replays the game's history, so an ordinary run
 * pays nothing, and leaves the game as it was. They fill empty profiles, and return false only when
 * memory runs out. */
#pragma once

#include "game/jig/jig.h"
#include "game/measure/profile.h"

/* From the cycle `from`, at which a run or a frame ended, to `end` (NULL for now). */
bool jig_profile_since(jig_t *jig, uint64_t from, const jig_snapshot_t *end, heartbeat_t heartbeat,
                       profile_t *profile);

/* One frame of the history, counting from 1. The profile is empty if there was no such frame. */
bool jig_profile_frame(jig_t *jig, uint64_t frame, heartbeat_t heartbeat, profile_t *profile);

/* Both of those, up to now, in one pass. `frame` must not start before `from`. */
bool jig_profile_run(jig_t *jig, uint64_t from, uint64_t frame, profile_t *whole,
                     profile_t *of_frame);
