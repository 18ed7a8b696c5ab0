/* The inside of the runtime, for the files of this folder. */
#pragma once

#include "base/suggest.h"
#include "formats/lua_tokens.h"
#include "script/runtime/heap.h"
#include "script/runtime/host.h"

typedef struct resource resource_t;

/* What the runtime knows about the scenario that is running. */
typedef struct {
  const void *game;
  resource_t *resources;
  size_t resource_bytes;

  bool is_looking; /* Inside a rule, or the like. */
  bool check_has_raised;
  raised_t raised;
  uint64_t tag_changes;

  /* Emulated time, in cycles. `spent` leaves out the longest call and the present one. */
  struct {
    uint64_t limit, spent, longest_call, call, counted_to;
  } time;
} running_t;

typedef struct {
  int number;
  uint32_t offset; /* Of the line's first token. */
} source_line_start_t;

/* A file of Lua that has been loaded. Its lines are found on first use. */
typedef struct {
  char *path;
  buffer_t text;
  source_line_start_t *lines;
  size_t line_count;
} source_t;

struct runtime {
  runtime_setup_t setup;
  heap_t *heap;
  lua_State *lua;
  bool is_lost; /* The heap could not be rewound. */
  source_t *sources;
  size_t source_count, source_capacity;
  token_t *tokens; /* Those that source_line last gave. */
  buffer_t text;

  /* These serve the top level and then each run in turn. */
  result_run_t *record;
  scenario_t *scenario; /* NULL at the top level. */
  running_t running;
  lua_State *thread; /* Where the top level or the scenario's body runs. */
  bool has_ended;    /* The record holds the verdict, and no more Lua may run. */
  bool is_catch;
  uint64_t steps, step_limit;
};

static inline runtime_t *runtime_of(lua_State *lua) {
  return *(runtime_t **)lua_getextraspace(lua);
}
static inline running_t *running_of(lua_State *lua) { return &runtime_of(lua)->running; }

/* Raises if the run has ended. */
void script_check_alive(lua_State *lua);
/* Appends a line for each helper that `place` has called, and each caller that led to it. */
void place_describe_callers(lua_State *lua, place_t place, buffer_t *text);

/* Where the scenario is declared, for when no line is running. */
place_t place_of_scenario(lua_State *lua);

/* Takes the text, and leaves it empty. */
void sources_add(runtime_t *runtime, const char *path, buffer_t *text);
void sources_free(runtime_t *runtime);
/* Adds the call to the table on top of the stack. */
void signatures_set(lua_State *lua, const luaL_Reg *call, bool is_method);
/* Appends the warnings that still stand. It allocates no Lua memory, and empties the stack. */
void warnings_record(lua_State *lua, texts_t *texts);

/* Starts the coroutine's count of instructions or, if the run has ended, stops it at the next. */
void limits_watch(lua_State *lua);
void limits_begin_call(lua_State *lua, uint64_t frames);
void limits_count_time(lua_State *lua);

/* Offers the keys of the tables from `first` to the top of the stack, and explains. */
void class_suggest(lua_State *lua, suggest_t suggest, int first, problem_t *problem);

void resources_release(running_t *running);
