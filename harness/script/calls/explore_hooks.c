/* The calls that a search makes back into the script. None may raise through the search, so each
 * runs under lua_pcall. */
#include <string.h>

#include "base/random.h"
#include "script/calls/explore.h"

/* Calls `function` with `data` and then the `count` values on top of the stack. */
static bool call_protected(script_search_t *search, lua_CFunction function, const void *data,
                           int count) {
  lua_State *lua = search->lua;
  lua_pushcfunction(lua, function);
  lua_pushlightuserdata(lua, (void *)data);
  lua_rotate(lua, -count - 2, 2);
  search->has_raised = !scenario_call_looking(lua, count + 1);
  return !search->has_raised;
}

/* ---- Cell and goal ---- */

/* As with a table's keys, 3.0 is 3. */
static uint64_t hash_value(lua_State *lua, int index) {
  int type = lua_type(lua, index), is_whole;
  if (type == LUA_TSTRING) return random_hash(0, lua_tostring(lua, index), lua_rawlen(lua, index));
  if (type == LUA_TBOOLEAN || type == LUA_TNIL)
    return random_mix(type == LUA_TNIL ? 1 : lua_toboolean(lua, index) ? 2 : 3);
  if (type != LUA_TNUMBER)
    script_refuse(lua, index, "each value that 'cell' returns", "a number, string or boolean");
  lua_Integer whole = lua_tointegerx(lua, index, &is_whole);
  if (is_whole) return (uint64_t)whole;
  return random_hash(0, &(lua_Number){lua_tonumber(lua, index)}, sizeof(lua_Number));
}

/* Returns the index of the first result. */
static int call_with_game(lua_State *lua, int function, int results) {
  enum { GAME = 2 };
  int first = lua_gettop(lua) + 1;
  lua_pushvalue(lua, function);
  lua_pushvalue(lua, GAME);
  lua_call(lua, 1, results);
  return first;
}

static int call_cell_and_goal(lua_State *lua) {
  enum { OBSERVATION = 1, CELL = 3, GOAL };
  explore_observation_t *observation = lua_touserdata(lua, OBSERVATION);
  scenario_game_moved(lua);
  if (!lua_isnil(lua, GOAL)) {
    if (!lua_isboolean(lua, call_with_game(lua, GOAL, 1)))
      script_refuse(lua, -1, "what 'goal' returns", "a boolean (0 is true in Lua)");
    observation->is_goal = lua_toboolean(lua, -1);
  }
  if (lua_isnil(lua, CELL)) return 0;
  int first = call_with_game(lua, CELL, LUA_MULTRET);
  if (first > lua_gettop(lua)) script_error(lua, "'cell' returned nothing");
  luaL_checkstack(lua, LUA_MINSTACK, NULL);
  for (int i = first; i <= lua_gettop(lua); i++)
    observation->cell = random_mix(observation->cell + 1) ^ hash_value(lua, i);
  return 0;
}

/* Like a rule, they may look at the game but not run it. */
static bool look(void *context, bool wants_cell, explore_observation_t *observation) {
  script_search_t *search = context;
  lua_State *lua = search->lua;
  lua_pushvalue(lua, SEARCH_GAME);
  if (wants_cell)
    lua_pushvalue(lua, SEARCH_CELL);
  else
    lua_pushnil(lua);
  lua_pushvalue(lua, SEARCH_GOAL);
  return call_protected(search, call_cell_and_goal, observation, 3);
}

/* ---- The memo ---- */

static int save_memo(lua_State *lua) {
  memo_save(lua, lua_touserdata(lua, 1));
  return 0;
}

static int restore_memo(lua_State *lua) {
  const buffer_t *bytes = lua_touserdata(lua, 1);
  memo_restore(lua, bytes->data, bytes->size);
  scenario_game_moved(lua);
  return 0;
}

static bool save(void *search, buffer_t *bytes) {
  return call_protected(search, save_memo, bytes, 0);
}

static bool restore(void *search, const buffer_t *bytes) {
  return call_protected(search, restore_memo, bytes, 0);
}

/* ---- Broken rules ---- */

static int take_broken_rule(lua_State *lua) {
  uint64_t *mark = lua_touserdata(lua, 1);
  scenario_forget_failure(lua);
  const char *name = rules_last_broken(lua);
  *mark = random_hash(0, name, strlen(name));
  return 0;
}

/* The rule has left its error on the stack. */
static bool identify(void *search, uint64_t *mark) {
  return call_protected(search, take_broken_rule, mark, 1);
}

explore_hooks_t explore_hooks_for(script_search_t *search) {
  return (explore_hooks_t){search, .look = look, .save = save, .restore = restore,
                           .identify = identify};
}
