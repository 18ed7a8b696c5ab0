/* Library functions that take time in proportion to their argument. Each is one instruction to Lua,
 * so without a charge an endless loop of them would run for hours before it was stopped. */
#include <math.h>
#include <string.h>

#include "script/sandbox/internal.h"

enum { ITEMS_PER_STEP = 4, BYTES_PER_STEP = 16, STEPS_PER_COLLECTION = 5000 };

/* The items from the position at `first` to that at `last`. Either may be absent, meaning an end of
 * the table. Anything wrong with the arguments is for the original to say. */
static int spend_on_items(lua_State *lua, int first, int last) {
  lua_Number from = lua_isnumber(lua, first) ? lua_tonumber(lua, first) : 1;
  lua_Number to =
      lua_isnumber(lua, last) ? lua_tonumber(lua, last) : (lua_Number)lua_rawlen(lua, 1);
  if (to > from) script_spend(lua, (uint64_t)fmin((to - from) / ITEMS_PER_STEP, 0x1p62));
  return sandbox_call_original(lua);
}

static int insert(lua_State *lua) {
  return lua_gettop(lua) == 3 ? spend_on_items(lua, 2, 4) : sandbox_call_original(lua);
}

static int remove_item(lua_State *lua) {
  return lua_gettop(lua) == 2 ? spend_on_items(lua, 2, 3) : sandbox_call_original(lua);
}

static int move_or_unpack(lua_State *lua) { return spend_on_items(lua, 2, 3); }
static int concat(lua_State *lua) { return spend_on_items(lua, 3, 4); }

/* A search from a given position is usually one of many that each look at a little. */
static int search(lua_State *lua) {
  if (lua_type(lua, 1) == LUA_TSTRING &&
      (lua_type(lua, 3) != LUA_TNUMBER || lua_tonumber(lua, 3) == 1))
    script_spend(lua, lua_rawlen(lua, 1) / BYTES_PER_STEP);
  return sandbox_call_original(lua);
}

static int collect_garbage(lua_State *lua) {
  if (lua_type(lua, 1) != LUA_TSTRING || strcmp(lua_tostring(lua, 1), "count") != 0)
    script_spend(lua, STEPS_PER_COLLECTION);
  return sandbox_call_original(lua);
}

void costs_open(lua_State *lua) {
  sandbox_replace(lua, "table", "insert", insert);
  sandbox_replace(lua, "table", "remove", remove_item);
  sandbox_replace(lua, "table", "move", move_or_unpack);
  sandbox_replace(lua, "table", "unpack", move_or_unpack);
  sandbox_replace(lua, "table", "concat", concat);
  sandbox_replace(lua, "string", "find", search);
  sandbox_replace(lua, "string", "match", search);
  sandbox_replace(lua, "string", "gsub", search);
  sandbox_replace(lua, "_G", "collectgarbage", collect_garbage);
}
