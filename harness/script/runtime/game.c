/* The `game` that a scenario is given. Its methods and fields come from modules.c. */
#include <string.h>

#include "script/runtime/internal.h"

scenario_t *scenario_check_game(lua_State *lua) {
  run_t *run = run_of(lua);
  if (lua_touserdata(lua, 1) == run->game) return &run->scenario;
  lua_Debug call;
  lua_getstack(lua, 0, &call);
  lua_getinfo(lua, "n", &call);
  script_error(lua, "call it with a colon: game:%s(...)", call.name ? call.name : "method");
}

scenario_t *scenario_check_driver(lua_State *lua) {
  scenario_t *scenario = scenario_check_game(lua);
  rules_check_outside(lua);
  return scenario;
}

symbols_t *scenario_symbols(lua_State *lua) {
  symbols_t *symbols = jig_symbols(scenario_of(lua)->jig);
  if (!symbols) script_error(lua, "out of memory");
  return symbols;
}

bool scenario_call_body(lua_State *lua, int index) {
  lua_pushvalue(lua, index);
  lua_getfield(lua, LUA_REGISTRYINDEX, GAME_KEY);
  return lua_pcall(lua, 1, 0, 0) == LUA_OK;
}

static int assign(lua_State *lua) {
  if (lua_type(lua, 2) != LUA_TSTRING || strcmp(lua_tostring(lua, 2), "memo") != 0)
    script_error(lua, "game.%s cannot be set; keep your own state in game.memo or in a local",
                 printing_push_text(lua, 2, NULL));
  memo_assign(lua, 3);
  return 0;
}

void game_open(lua_State *lua) {
  static const luaL_Reg metamethods[] = {{"__newindex", assign}, {NULL, NULL}};
  class_define(lua, GAME_CLASS, metamethods);
}

void game_push_new(lua_State *lua) {
  run_of(lua)->game = lua_newuserdatauv(lua, 1, 0);
  luaL_setmetatable(lua, GAME_CLASS);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, LUA_REGISTRYINDEX, GAME_KEY);
}
