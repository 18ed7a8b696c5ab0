/* One order for a table's keys, since Lua's own depends on addresses and the clock: numbers
 * ascending, strings by their bytes, false, true, and then objects in the order they were made. */
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "script/runtime/internal.h"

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
  uint64_t serial = heap_serial(runtime_of(lua)->heap, object);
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
  return COMPARE(a->exact, b->exact);
}

bool script_key_precedes(lua_State *lua, int left, int right) {
  order_key_t a = key_at(lua, left), b = key_at(lua, right);
  return compare_keys(&a, &b) < 0;
}

lua_Integer script_push_keys(lua_State *lua, int table) {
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
