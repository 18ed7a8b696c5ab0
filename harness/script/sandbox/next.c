/* `pairs` and `next` in one order. Lua's own depends on addresses and the clock.
 *
 * Keys come as numbers ascending, strings by their bytes, false, true, and then tables and the like
 * in the order in which they were made. */
#include <stdlib.h>
#include <string.h>

#include "script/runtime/internal.h"

/* For each table that `next` is going through, its sorted keys. Item 0 is the last one given. */
#define WALKS_KEY "ardujig.walks"

enum { STEPS_PER_KEY = 8 };

typedef enum { RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_BUILT_IN, RANK_OBJECT } rank_t;

typedef struct {
  rank_t rank;
  union {
    double rounded; /* Decides between numbers, unless two large integers round alike. */
    const char *bytes;
  };
  int64_t exact; /* For a string, its length. */
  lua_Integer slot;
} order_key_t;

static order_key_t key_at(lua_State *lua, int index) {
  switch (lua_type(lua, index)) {
  case LUA_TNUMBER:
    return (order_key_t){RANK_NUMBER, .rounded = lua_tonumber(lua, index),
                         .exact =
                             lua_isinteger(lua, index) ? lua_tointeger(lua, index) : INT64_MAX};
  case LUA_TSTRING:
    return (order_key_t){RANK_STRING, .bytes = lua_tostring(lua, index),
                         .exact = (int64_t)lua_rawlen(lua, index)};
  case LUA_TBOOLEAN: return (order_key_t){RANK_BOOLEAN, .exact = lua_toboolean(lua, index)};
  default: break;
  }
  const void *object = lua_topointer(lua, index);
  uint64_t serial = heap_serial(script_of(lua)->heap, object);
  if (serial) return (order_key_t){RANK_OBJECT, .exact = (int64_t)serial};
  return (order_key_t){RANK_BUILT_IN, .exact = (intptr_t)object};
}

static int compare_keys(const void *left, const void *right) {
  const order_key_t *a = left, *b = right;
  if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
  if (a->rank == RANK_NUMBER && a->rounded != b->rounded) return a->rounded < b->rounded ? -1 : 1;
  if (a->rank == RANK_STRING) {
    int order = memcmp(a->bytes, b->bytes, (size_t)(a->exact < b->exact ? a->exact : b->exact));
    if (order) return order;
  }
  return (a->exact > b->exact) - (a->exact < b->exact);
}

static bool precedes(lua_State *lua, int left, int right) {
  order_key_t a = key_at(lua, left), b = key_at(lua, right);
  return compare_keys(&a, &b) < 0;
}

lua_Integer order_push_keys(lua_State *lua, int table) {
  table = lua_absindex(lua, table);
  luaL_checkstack(lua, 5, NULL);
  lua_newtable(lua);
  int found = lua_gettop(lua);
  lua_Integer count = 0;
  for (lua_pushnil(lua); lua_next(lua, table);) {
    lua_copy(lua, -2, -1);
    lua_rawseti(lua, found, ++count);
  }

  script_spend(lua, STEPS_PER_KEY * (uint64_t)count);
  order_key_t *keys = lua_newuserdatauv(lua, (size_t)count * sizeof *keys, 0);
  for (lua_Integer i = 0; i < count; i++) {
    lua_rawgeti(lua, found, i + 1);
    keys[i] = key_at(lua, -1);
    keys[i].slot = i + 1;
    lua_pop(lua, 1);
  }
  qsort(keys, (size_t)count, sizeof *keys, compare_keys);

  lua_createtable(lua, (int)count, 1);
  for (lua_Integer i = 0; i < count; i++) {
    lua_rawgeti(lua, found, keys[i].slot);
    lua_rawseti(lua, -2, i + 1);
  }
  lua_replace(lua, found);
  lua_settop(lua, found);
  return count;
}

/* ---- next and pairs ---- */

enum { TABLE = 1, KEY, WALKS, KEYS };

static void set_walk(lua_State *lua, bool to_keys) {
  lua_pushvalue(lua, TABLE);
  if (to_keys)
    lua_pushvalue(lua, KEYS);
  else
    lua_pushnil(lua);
  lua_rawset(lua, WALKS);
}

/* Sorts nothing, since this is also how a script asks whether a table is empty. */
static int push_first(lua_State *lua) {
  uint64_t count = 0;
  set_walk(lua, false);
  for (lua_pushnil(lua); lua_next(lua, TABLE); count++) {
    lua_pop(lua, 1);
    if (count == 0 || precedes(lua, -1, KEY)) lua_copy(lua, -1, KEY);
  }
  script_spend(lua, count);
  lua_settop(lua, KEY);
  if (count == 0) return 1;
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
    if (precedes(lua, KEY, -1))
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
    order_push_keys(lua, TABLE);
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

void order_open(lua_State *lua) {
  script_push_weak_table(lua, WALKS_KEY, "k");
  lua_pop(lua, 1);
  lua_register(lua, "next", ordered_next);
  sandbox_replace(lua, "_G", "pairs", ordered_pairs);
}
