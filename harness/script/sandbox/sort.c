/* `table.sort` as a merge sort, which keeps equal items in their order. Lua's own takes pivots from
 * the clock, so they would land differently from run to run. */
#include <limits.h>

#include "script/sandbox/internal.h"

enum { LIST = 1, LESS, ITEMS, SPARE };

/* Compares the two values on top of the stack. */
static bool top_is_less(lua_State *lua) {
  if (lua_isnil(lua, LESS)) return lua_compare(lua, -1, -2, LUA_OPLT);
  lua_pushvalue(lua, LESS);
  lua_pushvalue(lua, -2);
  lua_pushvalue(lua, -4);
  lua_call(lua, 2, 1);
  bool is_less = lua_toboolean(lua, -1);
  lua_pop(lua, 1);
  return is_less;
}

static void merge(lua_State *lua, lua_Integer start, lua_Integer middle, lua_Integer end) {
  lua_Integer left = start, right = middle;
  for (lua_Integer out = start; out < end; out++) {
    lua_rawgeti(lua, ITEMS, left);
    lua_rawgeti(lua, ITEMS, right);
    if (left == middle || (right < end && top_is_less(lua))) {
      right++;
    } else {
      left++;
      lua_pop(lua, 1);
    }
    lua_rawseti(lua, SPARE, out);
    lua_settop(lua, SPARE);
  }
}

static lua_Integer at_most(lua_Integer value, lua_Integer most) {
  return value < most ? value : most;
}

int sort_stably(lua_State *lua) {
  luaL_checktype(lua, LIST, LUA_TTABLE);
  if (!lua_isnoneornil(lua, LESS)) luaL_checktype(lua, LESS, LUA_TFUNCTION);
  lua_Integer count = luaL_len(lua, LIST);
  luaL_argcheck(lua, count >= 0 && count < INT_MAX, LIST, "array too big");
  lua_Integer end = count + 1;
  lua_settop(lua, LESS);
  lua_createtable(lua, (int)count, 0);
  lua_createtable(lua, (int)count, 0);
  for (lua_Integer i = 1; i < end; i++) {
    lua_geti(lua, LIST, i);
    lua_rawseti(lua, ITEMS, i);
  }
  for (lua_Integer width = 1; width < count; width *= 2) {
    for (lua_Integer start = 1; start < end; start += 2 * width)
      merge(lua, start, at_most(start + width, end), at_most(start + 2 * width, end));
    lua_insert(lua, ITEMS);
    script_spend(lua, (uint64_t)count);
  }
  for (lua_Integer i = 1; i < end; i++) {
    lua_rawgeti(lua, ITEMS, i);
    lua_seti(lua, LIST, i);
  }
  return 0;
}
