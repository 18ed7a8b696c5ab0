/* Warnings about a script. They wait in the Lua heap until the run ends, so that one can be
 * withdrawn, and so that every scenario has those of its file's top level. */
#include "script/runtime/internal.h"

/* A sequence of texts, with false for one that was withdrawn. Each key leads to the position of
 * its text, or to false once it is withdrawn. */
static const char warnings_key;

enum { MOST_WARNINGS = 20, MOST_KEPT = 10000 };

static void push_warnings(lua_State *lua) {
  luaL_checkstack(lua, 4, NULL);
  if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &warnings_key) != LUA_TNIL) return;
  lua_pop(lua, 1);
  lua_newtable(lua);
  lua_pushvalue(lua, -1);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &warnings_key);
}

static void add(lua_State *lua, const char *key, place_t place, const char *message) {
  int top = lua_gettop(lua);
  push_warnings(lua);
  lua_Integer position = (lua_Integer)lua_rawlen(lua, top + 1) + 1;
  if (lua_getfield(lua, top + 1, key) == LUA_TNIL && position <= MOST_KEPT) {
    if (!place.file) place = place_of_scenario(lua);
    lua_pushfstring(lua, "%s:%d: %s", place.file, place.line, message);
    lua_rawseti(lua, top + 1, position);
    lua_pushinteger(lua, position);
    lua_setfield(lua, top + 1, key);
  }
  lua_settop(lua, top);
}

void script_warn(lua_State *lua, const char *format, ...) {
  char message[LONGEST_MESSAGE];
  FORMAT_INTO(message, format);
  place_t place = place_innermost(lua);
  problem_t key;
  problem_set(&key, "%d %.60s %s", place.line, format, place.file ? place.file : "");
  add(lua, key.message, place, message);
}

void script_warn_at(lua_State *lua, place_t place, const char *key, const char *format, ...) {
  char message[LONGEST_MESSAGE];
  FORMAT_INTO(message, format);
  add(lua, key, place, message);
}

void script_withdraw_warning(lua_State *lua, const char *key, bool for_good) {
  int top = lua_gettop(lua);
  push_warnings(lua);
  int type = lua_getfield(lua, top + 1, key);
  if (type == LUA_TNUMBER) {
    lua_pushboolean(lua, false);
    lua_rawseti(lua, top + 1, lua_tointeger(lua, top + 2));
  }
  if (type == LUA_TNUMBER || (type == LUA_TNIL && for_good)) {
    lua_pushboolean(lua, false);
    lua_setfield(lua, top + 1, key);
  }
  lua_settop(lua, top);
}

void warnings_record(lua_State *lua, texts_t *texts) {
  if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &warnings_key) == LUA_TTABLE) {
    size_t count = 0;
    for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i++) {
      if (lua_isstring(lua, -1) && ++count <= MOST_WARNINGS)
        texts_add(texts, lua_tostring(lua, -1));
      lua_pop(lua, 1);
    }
    buffer_t *rest = count > MOST_WARNINGS ? texts_add(texts, "") : NULL;
    if (rest) buffer_printf(rest, "and %zu more", count - MOST_WARNINGS);
  }
  lua_settop(lua, 0);
}
