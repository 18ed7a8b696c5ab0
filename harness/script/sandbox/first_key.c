/* A table's first key, which `next(t)` asks for again and again while a script empties the table.
 *
 * A large table gets a metatable that scripts cannot see. Its array part is a binary heap of the
 * keys, and its __newindex adds each new one. Keys that were removed are dropped when they reach
 * the top. A table with a metatable of its own cannot be watched, and is scanned each time. */
#include "script/sandbox/internal.h"

enum { LEAST_WATCHED_KEYS = 32 };
/* Slot 0 of a heap: the size at which keeping it up has cost more than building it again. */
enum { MOST_SIZE = 0 };

static int on_new_key(lua_State *lua);

/* Pushes the table's heap, if it has one. */
static bool push_heap(lua_State *lua, int table) {
  if (!lua_istable(lua, table) || luaL_getmetafield(lua, table, "__newindex") == LUA_TNIL)
    return false;
  bool is_watched = lua_tocfunction(lua, -1) == on_new_key;
  lua_pop(lua, 1);
  return is_watched && lua_getmetatable(lua, table);
}

void sandbox_forget_order(lua_State *lua, int table) {
  table = lua_absindex(lua, table);
  if (!push_heap(lua, table)) return;
  lua_pushnil(lua);
  lua_setmetatable(lua, table);
  lua_pop(lua, 1);
}

/* Swaps two slots if the child's key comes before the parent's. */
static bool lift(lua_State *lua, int heap, lua_Integer child, lua_Integer parent) {
  lua_rawgeti(lua, heap, parent);
  lua_rawgeti(lua, heap, child);
  bool is_first = script_key_precedes(lua, -1, -2);
  lua_rawseti(lua, heap, is_first ? parent : child);
  lua_rawseti(lua, heap, is_first ? child : parent);
  return is_first;
}

static void sift_down(lua_State *lua, int heap, lua_Integer at, lua_Integer size) {
  for (lua_Integer child; (child = 2 * at) <= size; at = child) {
    lua_rawgeti(lua, heap, child);
    lua_rawgeti(lua, heap, child + (child < size));
    child += script_key_precedes(lua, -1, -2);
    lua_pop(lua, 2);
    if (!lift(lua, heap, child, at)) return;
  }
}

static int on_new_key(lua_State *lua) {
  enum { TABLE = 1, KEY, VALUE, HEAP };
  lua_pushvalue(lua, KEY);
  lua_pushvalue(lua, VALUE);
  lua_rawset(lua, TABLE);
  if (!lua_isnil(lua, VALUE) && push_heap(lua, TABLE)) {
    lua_Integer at = (lua_Integer)lua_rawlen(lua, HEAP) + 1;
    lua_rawgeti(lua, HEAP, MOST_SIZE);
    if (at > lua_tointeger(lua, -1)) sandbox_forget_order(lua, TABLE);
    /* As a key, 2.0 is 2. */
    int is_whole = false;
    lua_Integer whole = lua_type(lua, KEY) == LUA_TNUMBER ? lua_tointegerx(lua, KEY, &is_whole) : 0;
    is_whole ? lua_pushinteger(lua, whole) : lua_pushvalue(lua, KEY);
    lua_rawseti(lua, HEAP, at);
    while (at > 1 && lift(lua, HEAP, at, at / 2)) at /= 2;
  }
  lua_settop(lua, TABLE);
  return 1;
}

static void watch(lua_State *lua, int table, lua_Integer count) {
  lua_createtable(lua, (int)count, 2);
  int heap = lua_gettop(lua);
  lua_pushnil(lua);
  for (lua_Integer at = 1; lua_next(lua, table); at++) {
    lua_copy(lua, -2, -1);
    lua_rawseti(lua, heap, at);
  }
  for (lua_Integer at = count / 2; at > 0; at--) sift_down(lua, heap, at, count);
  lua_pushinteger(lua, 2 * count);
  lua_rawseti(lua, heap, MOST_SIZE);
  lua_pushcfunction(lua, on_new_key);
  lua_setfield(lua, heap, "__newindex");
  lua_setmetatable(lua, table);
}

/* Replaces the heap on top of the stack with its first key that the table still has. */
static void take_from_heap(lua_State *lua, int table) {
  int heap = lua_gettop(lua);
  for (lua_Integer size = (lua_Integer)lua_rawlen(lua, heap); size > 0; size--) {
    lua_rawgeti(lua, heap, 1);
    if (lua_rawget(lua, table) != LUA_TNIL) break;
    lua_rawgeti(lua, heap, size);
    lua_rawseti(lua, heap, 1);
    lua_pushnil(lua);
    lua_rawseti(lua, heap, size);
    sift_down(lua, heap, 1, size - 1);
    lua_settop(lua, heap);
  }
  lua_rawgeti(lua, heap, 1);
  lua_replace(lua, heap);
  lua_settop(lua, heap);
}

bool first_key_push(lua_State *lua, int table) {
  if (push_heap(lua, table)) {
    take_from_heap(lua, table);
    return !lua_isnil(lua, -1);
  }
  lua_Integer count = 0;
  lua_pushnil(lua);
  int first = lua_gettop(lua);
  for (lua_pushnil(lua); lua_next(lua, table); count++) {
    lua_pop(lua, 1);
    if (count == 0 || script_key_precedes(lua, -1, first)) lua_copy(lua, -1, first);
  }
  script_spend(lua, (uint64_t)count);
  if (count >= LEAST_WATCHED_KEYS && !lua_getmetatable(lua, table)) watch(lua, table, count);
  lua_settop(lua, first);
  return count > 0;
}

static int raw_set(lua_State *lua) {
  if (lua_gettop(lua) < 3 || !push_heap(lua, 1)) return sandbox_call_original(lua);
  lua_settop(lua, 3);
  return on_new_key(lua);
}

static int get_metatable(lua_State *lua) {
  if (!push_heap(lua, 1)) return sandbox_call_original(lua);
  lua_pushnil(lua);
  return 1;
}

void first_key_open(lua_State *lua) {
  sandbox_replace(lua, "_G", "rawset", raw_set);
  sandbox_replace(lua, "_G", "getmetatable", get_metatable);
}
