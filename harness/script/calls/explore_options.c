/* The options that every search takes. */
#include "script/calls/explore.h"

bool explore_push_function(lua_State *lua, int options, const char *name) {
  int type = lua_getfield(lua, options, name);
  if (type != LUA_TNIL && type != LUA_TFUNCTION)
    script_refuse(lua, -2, lua_pushfstring(lua, "'%s'", name), "a function");
  return type == LUA_TFUNCTION;
}

bool explore_read_flag(lua_State *lua, int options, const char *name) {
  int type = lua_getfield(lua, options, name);
  if (type != LUA_TNIL && type != LUA_TBOOLEAN)
    script_refuse(lua, -2, lua_pushfstring(lua, "'%s'", name), "a boolean");
  bool flag = lua_toboolean(lua, -1);
  lua_pop(lua, 1);
  return flag;
}

static uint8_t read_buttons(lua_State *lua) {
  enum { MOST_NAMES = 64 };
  int list = lua_gettop(lua) + 1, type = lua_getfield(lua, SEARCH_OPTIONS, "buttons");
  if (type == LUA_TNIL) return ALL_BUTTONS;
  size_t count = type == LUA_TTABLE ? lua_rawlen(lua, list) : 0;
  if (count == 0 || count > MOST_NAMES || (size_t)script_push_keys(lua, list) != count)
    script_refuse(lua, list, "'buttons'", "a list such as { \"left\", \"right\" }");
  lua_settop(lua, list);
  luaL_checkstack(lua, MOST_NAMES + LUA_MINSTACK, NULL);
  for (size_t i = 1; i <= count; i++) lua_rawgeti(lua, list, (lua_Integer)i);
  return script_check_buttons(lua, list + 1);
}

static uint64_t read_count(lua_State *lua, const char *name, uint64_t usual, lua_Integer least,
                           lua_Integer most) {
  return (uint64_t)script_integer_field(lua, SEARCH_OPTIONS, name, (lua_Integer)usual, least, most);
}

void explore_read_limits(lua_State *lua, explore_plan_t *plan) {
  int top = lua_gettop(lua);
  plan->seed = read_count(lua, "seed", scenario_of(lua)->seed, 0, LUA_MAXINTEGER);
  plan->depth = (uint32_t)read_count(lua, "depth", plan->depth, 1, EXPLORE_MOST_DEPTH);
  plan->effort = read_count(lua, "effort", plan->effort, 1, UINT32_MAX);
  plan->failure_shrinking = read_count(lua, "shrink", plan->failure_shrinking, 0, UINT32_MAX);
  plan->result_shrinking = read_count(lua, "shrink", plan->effort / 10, 0, UINT32_MAX);
  plan->is_blind = explore_read_flag(lua, SEARCH_OPTIONS, "blind");
  plan->buttons = read_buttons(lua);
  lua_settop(lua, top);
}
