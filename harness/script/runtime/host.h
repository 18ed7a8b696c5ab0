/* The runtime as the code that opens a script sees it: one Lua state, which runs the file's top
 * level once and is rewound to that point after each scenario. */
#pragma once

#include "script/runtime/runtime.h"

typedef struct runtime runtime_t;

typedef struct {
  const char *path; /* Of the script. It must outlive the runtime. */
  uint64_t seed;
  heartbeat_t heartbeat;
  void (*on_path)(void *context, const char *path); /* Or NULL. Takes the heartbeat's context. */
} runtime_setup_t;

/* NULL when memory runs out. */
runtime_t *runtime_open(const runtime_setup_t *setup);
void runtime_close(runtime_t *runtime);

/* Calls `function` with `context` as a light userdata, for a scenario or, with NULL, for the top
 * level. Puts any failure in `record`, and returns whether that was a catch. */
bool runtime_execute(runtime_t *runtime, scenario_t *scenario, lua_CFunction function,
                     void *context, result_run_t *record);
/* After the top level. False when memory runs out. */
bool runtime_mark(runtime_t *runtime);
/* After each scenario: releases its resources, and goes back to the mark. */
void runtime_rewind(runtime_t *runtime);

/* Adds the module's part of the game, and opens it. */
void runtime_add_module(lua_State *lua, const script_module_t *module);
/* Pushes the running scenario's `game`. */
void runtime_push_game(lua_State *lua);

enum { DEFAULT_STEP_LIMIT = 50000000, DEFAULT_TIME_LIMIT = 1800 };
void runtime_set_limits(lua_State *lua, uint64_t steps, uint64_t seconds);
