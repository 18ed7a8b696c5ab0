/* `pairs` and `next`, in the order of script_push_keys. */

#include "script/sandbox/internal.h"

/* For each table that `next` is going through, its sorted keys. Item 0 is the last one given. */
#define WALKS_KEY "ardujig.walks"

enum { TABLE = 1, KEY, WALKS, KEYS };

static void set_walk(lua_State *lua, bool to_keys) {
  lua_pushvalue(lua, TABLE);
  if (to_keys)
    lua_pushvalue(lua, KEYS);
  else
    lua_pushnil(lua);
  lua_rawset(lua, WALKS);
}

static int push_first(lua_State *lua) {
  set_walk(lua, false);
  lua_settop(lua, TABLE);
  if (!first_key_push(lua, TABLE)) return 1;
  lua_pushvalue(lua, KEY);
  lua_rawget(lua, TABLE);
  return 2;
}

/* How many of the sorted keys come no later than the key. */
static lua_Integer count_up_to_key(lua_State *lua) {
  lua_rawgeti(lua, KEYS, 0);
  lua_Integer low = lua_tointeger(lua, -1), high = (lua_Integer)lua_rawlen(lua, KEYS);
  lua_rawgeti(lua, KEYS, low);
  if (low > 0 && lua_rawequal(lua, -1, KEY)) return low;
  for (low = 0; low < high; lua_pop(lua, 1)) {
    lua_Integer middle = (low + high) / 2;
    lua_rawgeti(lua, KEYS, middle + 1);
    if (script_key_precedes(lua, KEY, -1))
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

static int ordered_next(lua_State *lua) {
  luaL_checktype(lua, TABLE, LUA_TTABLE);
  lua_settop(lua, KEY);
  lua_getfield(lua, LUA_REGISTRYINDEX, WALKS_KEY);
  if (lua_isnil(lua, KEY)) return push_first(lua);

  lua_pushvalue(lua, TABLE);
  if (lua_rawget(lua, WALKS) == LUA_TNIL) {
    lua_pop(lua, 1);
    script_push_keys(lua, TABLE);
    set_walk(lua, true);
  }
  for (lua_Integer i = count_up_to_key(lua) + 1; lua_rawgeti(lua, KEYS, i) != LUA_TNIL; i++) {
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, TABLE) != LUA_TNIL) {
      lua_pushinteger(lua, i);
      lua_rawseti(lua, KEYS, 0);
      return 2;
    }
    lua_pop(lua, 2); /* It was removed on the way. */
  }
  set_walk(lua, false);
  return 1;
}

static int ordered_pairs(lua_State *lua) {
  if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
    lua_pop(lua, 1);
    return sandbox_call_original(lua);
  }
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_pushcfunction(lua, ordered_next);
  lua_pushvalue(lua, 1);
  lua_pushnil(lua);
  return 3;
}

void next_open(lua_State *lua) {
  first_key_open(lua);
  script_push_weak_table(lua, WALKS_KEY, "k");
  lua_pop(lua, 1);
  lua_register(lua, "next", ordered_next);
  sandbox_replace(lua, "_G", "pairs", ordered_pairs);
}
