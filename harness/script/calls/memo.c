/* `game.memo`: the script's own state, which travels with snapshots.
 *
 * Saved, a table is its keys and values in the order of `pairs`, each a tag and what follows it.
 * Counts and integers take 7 bits a byte. The bytes never leave the process. */
#include <string.h>

#include "base/varint.h"
#include "script/calls/shared.h"
#include "script/sandbox/sandbox.h"

#define MEMO_KEY "ardujig.memo"

enum { DEEPEST_TABLE = 32, MOST_KIB = 1024 };

typedef enum { TAG_FALSE, TAG_TRUE, TAG_INTEGER, TAG_FLOAT, TAG_STRING, TAG_TABLE, TAG_END } tag_t;

static int push_memo(lua_State *lua) {
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, MEMO_KEY);
  return 1;
}

bool memo_is(lua_State *lua, int index) {
  index = lua_absindex(lua, index);
  lua_getfield(lua, LUA_REGISTRYINDEX, MEMO_KEY);
  bool is_memo = lua_rawequal(lua, -1, index);
  lua_pop(lua, 1);
  return is_memo;
}

static int set_memo(lua_State *lua) {
  if (!lua_istable(lua, 3)) script_refuse(lua, 3, "game.memo", "a table");
  lua_pushvalue(lua, 3);
  lua_setfield(lua, LUA_REGISTRYINDEX, MEMO_KEY);
  return 0;
}

/* ---- Saving ---- */

static void put_byte(buffer_t *bytes, unsigned byte) {
  buffer_append(bytes, &(uint8_t){(uint8_t)byte}, 1);
}

static void put_count(buffer_t *bytes, tag_t tag, uint64_t count) {
  uint8_t packed[1 + VARINT_MOST_BYTES] = {(uint8_t)tag};
  buffer_append(bytes, packed, (size_t)(varint_write(packed + 1, count) - packed));
}

static void put_entries(lua_State *lua, int depth, buffer_t *bytes);

/* Of the value on top of the stack. */
static void put_value(lua_State *lua, int depth, buffer_t *bytes) {
  int type = lua_type(lua, -1);
  if (type == LUA_TBOOLEAN) {
    put_byte(bytes, lua_toboolean(lua, -1) ? TAG_TRUE : TAG_FALSE);
  } else if (lua_isinteger(lua, -1)) {
    uint64_t value = (uint64_t)lua_tointeger(lua, -1); /* The sign goes last, to keep -1 short. */
    put_count(bytes, TAG_INTEGER, value << 1 ^ (0 - (value >> 63)));
  } else if (type == LUA_TNUMBER) {
    put_byte(bytes, TAG_FLOAT);
    buffer_append(bytes, &(lua_Number){lua_tonumber(lua, -1)}, sizeof(lua_Number));
  } else if (type == LUA_TSTRING) {
    put_count(bytes, TAG_STRING, lua_rawlen(lua, -1));
    buffer_append(bytes, lua_tostring(lua, -1), lua_rawlen(lua, -1));
  } else if (type == LUA_TTABLE) {
    put_byte(bytes, TAG_TABLE);
    put_entries(lua, depth + 1, bytes);
    put_byte(bytes, TAG_END);
  } else {
    script_refuse(lua, -1, "what game.memo holds",
                  "plain data (numbers, strings, booleans and tables; see game:copy)");
  }
  if (bytes->size > MOST_KIB * 1024) script_error(lua, "game.memo is larger than %d KiB", MOST_KIB);
}

static void put_entries(lua_State *lua, int depth, buffer_t *bytes) {
  if (depth > DEEPEST_TABLE)
    script_error(lua, "game.memo holds itself, or tables more than %d deep", DEEPEST_TABLE);
  int table = lua_gettop(lua);
  for (lua_Integer i = 1, count = script_push_keys(lua, table); i <= count; i++) {
    lua_rawgeti(lua, -1, i);
    if (lua_istable(lua, -1)) script_error(lua, "a key in game.memo cannot be a table");
    put_value(lua, depth, bytes);
    lua_rawget(lua, table);
    put_value(lua, depth, bytes);
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
}

void memo_save(lua_State *lua, buffer_t *bytes) {
  bytes->size = 0;
  if (lua_getfield(lua, LUA_REGISTRYINDEX, MEMO_KEY) != LUA_TNIL) put_entries(lua, 0, bytes);
  lua_pop(lua, 1);
  if (bytes->failed) script_error(lua, "out of memory");
}

/* ---- Restoring ---- */

static void take_entries(lua_State *lua, const uint8_t **at, const uint8_t *end);

static void take_value(lua_State *lua, const uint8_t **at, const uint8_t *end) {
  tag_t tag = *(*at)++;
  if (tag == TAG_INTEGER) {
    uint64_t count = varint_read(at);
    lua_pushinteger(lua, (lua_Integer)(count >> 1 ^ (0 - (count & 1))));
  } else if (tag == TAG_FLOAT) {
    lua_Number number;
    memcpy(&number, *at, sizeof number);
    lua_pushnumber(lua, number);
    *at += sizeof number;
  } else if (tag == TAG_STRING) {
    size_t size = varint_read(at);
    lua_pushlstring(lua, (const char *)*at, size);
    *at += size;
  } else if (tag == TAG_TABLE) {
    lua_newtable(lua);
    take_entries(lua, at, end);
    ++*at;
  } else {
    lua_pushboolean(lua, tag == TAG_TRUE);
  }
}

static void take_entries(lua_State *lua, const uint8_t **at, const uint8_t *end) {
  luaL_checkstack(lua, 2, NULL);
  while (*at < end && **at != TAG_END) {
    take_value(lua, at, end);
    take_value(lua, at, end);
    lua_rawset(lua, -3);
  }
}

void memo_restore(lua_State *lua, const void *bytes, size_t size) {
  luaL_checkstack(lua, 4, NULL);
  push_memo(lua);
  sandbox_forget_order(lua, -1);
  for (lua_pushnil(lua); lua_next(lua, -2);) {
    lua_copy(lua, -2, -1);
    lua_pushnil(lua);
    lua_rawset(lua, -4);
  }
  if (size) take_entries(lua, &(const uint8_t *){bytes}, (const uint8_t *)bytes + size);
  lua_pop(lua, 1);
}

static const luaL_Reg fields[] = {{"memo", push_memo}, {NULL, NULL}};

static const luaL_Reg setters[] = {{"memo", set_memo}, {NULL, NULL}};
const script_module_t memo_module = {.fields = fields, .setters = setters};
