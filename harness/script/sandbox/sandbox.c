/* Opens the libraries, and replaces the few functions that need no file of their own. */
#include <lualib.h>

#include "script/sandbox/internal.h"

#define SEEDER_KEY "ardujig.randomseed"

void sandbox_replace(lua_State *lua, const char *library, const char *name,
                     lua_CFunction function) {
  lua_getglobal(lua, library);
  lua_getfield(lua, -1, name);
  lua_pushcclosure(lua, function, 1);
  lua_setfield(lua, -2, name);
  lua_pop(lua, 1);
}

/* ---- Chance ---- */

static int call_seeder(lua_State *lua, int arguments, int results) {
  lua_getfield(lua, LUA_REGISTRYINDEX, SEEDER_KEY);
  lua_insert(lua, -1 - arguments);
  lua_call(lua, arguments, results);
  return results;
}

void sandbox_seed(lua_State *lua, uint64_t seed) {
  lua_pushinteger(lua, (lua_Integer)seed);
  call_seeder(lua, 1, 0);
}

/* With no argument, Lua's own reads the clock. */
static int seed_random(lua_State *lua) {
  if (lua_isnone(lua, 1)) lua_pushinteger(lua, (lua_Integer)script_seed(lua));
  return call_seeder(lua, lua_gettop(lua), 2);
}

/* ---- Code that Lua would run without counting its instructions ---- */

static int set_metatable(lua_State *lua) {
  if (lua_istable(lua, 2)) {
    lua_pushliteral(lua, "__gc");
    if (lua_rawget(lua, 2) != LUA_TNIL)
      script_error(lua, "scripts have no __gc, because when it runs would differ from run to run");
    lua_pop(lua, 1);
  }
  return sandbox_call_original(lua);
}

void sandbox_open(lua_State *lua) {
  static const luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},
                                       {LUA_COLIBNAME, luaopen_coroutine},
                                       {LUA_TABLIBNAME, luaopen_table},
                                       {LUA_STRLIBNAME, luaopen_string},
                                       {LUA_MATHLIBNAME, luaopen_math},
                                       {LUA_UTF8LIBNAME, luaopen_utf8},
                                       {NULL, NULL}};
  int top = lua_gettop(lua);
  for (const luaL_Reg *library = libraries; library->name; library++)
    luaL_requiref(lua, library->name, library->func, true);

  lua_getglobal(lua, LUA_MATHLIBNAME);
  lua_getfield(lua, -1, "randomseed");
  lua_setfield(lua, LUA_REGISTRYINDEX, SEEDER_KEY);
  lua_getglobal(lua, LUA_STRLIBNAME);
  lua_pushnil(lua);
  lua_setfield(lua, -2, "dump");
  lua_settop(lua, top);

  sandbox_replace(lua, LUA_MATHLIBNAME, "randomseed", seed_random);
  sandbox_replace(lua, LUA_GNAME, "setmetatable", set_metatable);
  sandbox_replace(lua, LUA_TABLIBNAME, "sort", sort_stably);
  catching_open(lua);
  costs_open(lua);
  next_open(lua);
  printing_open(lua);
  loading_open(lua);
  io_open(lua);
  globals_open(lua);
}
