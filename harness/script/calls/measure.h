/* What game:measure and no_slower_than share. */
#pragma once

#include "game/measure/frame_stats.h"
#include "game/measure/profile.h"
#include "script/runtime/runtime.h"

typedef struct {
  uint64_t frames, work_mean, work_max;
  /* The span to replay for the profile. A body that went back in time has no `end`. */
  uint64_t from_cycle;
  jig_snapshot_t *end;
  bool is_profiled;
  profile_t profile;
} measurement_t;

/* The measurement behind the result of game:measure, or behind its `work`; otherwise NULL. */
measurement_t *measurement_test(lua_State *lua, int index);

/* Made on first use. NULL if the span cannot be replayed. */
const profile_t *measurement_profile(lua_State *lua, measurement_t *measurement);
