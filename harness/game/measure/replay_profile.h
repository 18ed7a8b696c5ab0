/* Profiles a game's past by replaying it, so that an ordinary run is not slowed down. */
#pragma once

#include "game/jig/jig.h"
#include "game/measure/profile.h"

/* Asks for the profile of a span, of one frame, or both. Each is NULL or empty. */
typedef struct {
  profile_t *whole;
  uint64_t from;             /* Where the span begins: a cycle at which a run or a frame ended. */
  const jig_snapshot_t *end; /* NULL means the present. */
  profile_t *of_frame;       /* It stays empty if there was no such frame. */
  uint64_t frame;            /* From 1. It must not start before `from`. */
  heartbeat_t heartbeat;
} profile_request_t;

/* Leaves the game as it was. False only when memory runs out. */
bool jig_profile(jig_t *jig, const profile_request_t *request);
/* The same for one frame. Frame 0 stands for none. */
bool jig_profile_frame(jig_t *jig, uint64_t frame, heartbeat_t heartbeat, profile_t *profile);
