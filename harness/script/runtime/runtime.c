/* Opening, rewinding and closing a Lua state, and what is known of the scenario in it. */
#include <stdlib.h>
#include <string.h>

#include "script/runtime/internal.h"

enum { SMALL_HEAP_KIB = 256 };

runtime_t *runtime_open(const runtime_setup_t *setup) {
  runtime_t *runtime = malloc(sizeof *runtime);
  if (!runtime) return NULL;
  *runtime = (runtime_t){*setup, .heap = heap_open()};
  if (runtime->heap) runtime->lua = lua_newstate(heap_allocate, runtime->heap);
  if (runtime->lua) return *(runtime_t **)lua_getextraspace(runtime->lua) = runtime;
  runtime_close(runtime);
  return NULL;
}

void runtime_close(runtime_t *runtime) {
  if (!runtime) return;
  heap_close(runtime->heap);
  sources_free(runtime);
  buffer_free(&runtime->text);
  free(runtime);
}

bool runtime_mark(runtime_t *runtime) {
  /* Otherwise every scenario might begin by finishing the same collection. */
  lua_gc(runtime->lua, LUA_GCCOLLECT);
  /* Each collection halves Lua's table of strings, which a long list of names has swollen. Left so,
   * every string that a scenario makes would touch another page, to be put back. */
  for (int kib = lua_gc(runtime->lua, LUA_GCCOUNT); kib > SMALL_HEAP_KIB; kib /= 2)
    lua_gc(runtime->lua, LUA_GCCOLLECT);
  return heap_mark(runtime->heap);
}

void runtime_rewind(runtime_t *runtime) {
  resources_release(&runtime->running);
  runtime->scenario = NULL;
  runtime->is_lost = runtime->is_lost || !heap_rewind(runtime->heap);
}

bool scenario_is_running(lua_State *lua) { return runtime_of(lua)->scenario; }

scenario_t *scenario_of(lua_State *lua) {
  runtime_t *runtime = runtime_of(lua);
  if (runtime->has_ended) script_check_alive(lua);
  if (!runtime->scenario) script_error(lua, "this can be used only inside a scenario");
  return runtime->scenario;
}

void scenario_count_assertion(lua_State *lua) { scenario_of(lua)->record->checks++; }

void *scenario_state(lua_State *lua, const void *key, size_t size) {
  lua_rawgetp(lua, LUA_REGISTRYINDEX, key);
  void *state = lua_touserdata(lua, -1);
  lua_pop(lua, 1);
  if (state) return state;
  state = memset(lua_newuserdatauv(lua, size, 0), 0, size);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, key);
  return state;
}

uint64_t script_seed(lua_State *lua) {
  return scenario_is_running(lua) ? scenario_of(lua)->seed : runtime_of(lua)->setup.seed;
}

buffer_t *script_output(lua_State *lua) {
  script_check_alive(lua);
  return &runtime_of(lua)->record->output;
}

bool script_is_coroutine(lua_State *lua) { return lua != runtime_of(lua)->thread; }
