/* Values in words, for messages. Runs none of the script's own code. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/escape.h"
#include "script/runtime/internal.h"

/* The number that each object was given when it was first shown. */
#define NUMBERS_KEY "ardujig.numbers"
#define NUMBER_COUNT_KEY "ardujig.number count"

enum { LONGEST_STRING = 200, LONGEST_TEXT = 600 };

/* How much of a value to show. `end` is a size of the text. */
typedef struct {
  size_t string, end;
  lua_Integer items;
  int depth;
} text_limits_t;

buffer_t *script_text(lua_State *lua) {
  buffer_t *text = &runtime_of(lua)->text;
  buffer_free(text);
  return text;
}

bool script_shows_address(lua_State *lua, int index) {
  if (!lua_topointer(lua, index) || lua_type(lua, index) == LUA_TSTRING) return false;
  if (luaL_getmetafield(lua, index, "__tostring") == LUA_TNIL) return true;
  lua_pop(lua, 1);
  return false;
}

static lua_Integer number_of(lua_State *lua, int index) {
  int top = lua_gettop(lua);
  script_push_weak_table(lua, NUMBERS_KEY, "k");
  lua_pushvalue(lua, index);
  if (lua_rawget(lua, top + 1) == LUA_TNIL) {
    lua_getfield(lua, LUA_REGISTRYINDEX, NUMBER_COUNT_KEY);
    lua_pushinteger(lua, lua_tointeger(lua, -1) + 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, NUMBER_COUNT_KEY);
    lua_pushvalue(lua, index);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, top + 1);
  }
  lua_Integer number = lua_tointeger(lua, -1);
  lua_settop(lua, top);
  return number;
}

const char *script_push_text(lua_State *lua, int index, size_t *size) {
  index = lua_absindex(lua, index);
  luaL_checkstack(lua, 8, NULL);
  if (!script_shows_address(lua, index)) return luaL_tolstring(lua, index, size);
  int top = lua_gettop(lua);
  bool is_named = luaL_getmetafield(lua, index, "__name") == LUA_TSTRING;
  lua_pushfstring(lua, "%s: #%I", is_named ? lua_tostring(lua, -1) : luaL_typename(lua, index),
                  number_of(lua, index));
  lua_copy(lua, -1, top + 1);
  lua_settop(lua, top + 1);
  return lua_tolstring(lua, -1, size);
}

static void describe_string(const char *bytes, size_t size, size_t longest, buffer_t *text) {
  size_t shown = size < longest ? size : longest;
  while (shown < size && shown < longest + 3 && (bytes[shown] & 0xC0) == 0x80) shown++;
  escape_lua_string(text, bytes, shown);
  if (shown < size) buffer_printf(text, "... (%zu bytes)", size);
}

/* With as many digits as tell it from its neighbours: 0.1 + 0.2 must not read as 0.3. */
static void describe_float(lua_State *lua, int index, buffer_t *text) {
  const char *usual = luaL_tolstring(lua, index, NULL);
  double value = lua_tonumber(lua, index);
  if (isnan(value))
    buffer_printf(text, "nan");
  else if (strtod(usual, NULL) == value)
    buffer_printf(text, "%s", usual);
  else
    buffer_printf(text, "%.17g", value);
  lua_pop(lua, 1);
}

bool script_is_name(lua_State *lua, int index) {
  if (lua_type(lua, index) != LUA_TSTRING) return false;
  size_t size;
  const char *name = lua_tolstring(lua, index, &size);
  token_t token = token_scan(&(token_scanner_t){name, name + size, 1});
  return token.kind == TOKEN_NAME && token.size == size && size < LONGEST_STRING;
}

static void describe(lua_State *lua, int index, int depth, const text_limits_t *limits,
                     buffer_t *text);

static void describe_table(lua_State *lua, int table, int depth, const text_limits_t *limits,
                           buffer_t *text) {
  lua_Integer count = script_push_keys(lua, table);
  buffer_printf(text, "{");
  for (lua_Integer i = 1; i <= count; i++) {
    buffer_printf(text, i > 1 ? ", " : " ");
    if (i > limits->items || depth == limits->depth || text->size > limits->end) {
      buffer_printf(text, "...");
      break;
    }
    lua_rawgeti(lua, -1, i);
    if (script_is_name(lua, -1)) {
      buffer_printf(text, "%s = ", lua_tostring(lua, -1));
    } else if (!lua_isinteger(lua, -1) || lua_tointeger(lua, -1) != i) {
      buffer_printf(text, "[");
      describe(lua, -1, depth + 1, limits, text);
      buffer_printf(text, "] = ");
    }
    lua_rawget(lua, table);
    describe(lua, -1, depth + 1, limits, text);
    lua_pop(lua, 1);
  }
  buffer_printf(text, count ? " }" : "}");
  lua_pop(lua, 1);
}

static void describe(lua_State *lua, int index, int depth, const text_limits_t *limits,
                     buffer_t *text) {
  index = lua_absindex(lua, index);
  int type = lua_type(lua, index);
  luaL_checkstack(lua, 4, NULL);
  if (type == LUA_TNONE) {
    buffer_printf(text, "nothing");
  } else if (type == LUA_TSTRING) {
    describe_string(lua_tostring(lua, index), lua_rawlen(lua, index), limits->string, text);
  } else if (type == LUA_TTABLE) {
    describe_table(lua, index, depth, limits, text);
  } else if (type == LUA_TNUMBER && !lua_isinteger(lua, index)) {
    describe_float(lua, index, text);
  } else {
    buffer_printf(text, "%.*s", LONGEST_TEXT, script_push_text(lua, index, NULL));
    lua_pop(lua, 1);
  }
}

void script_describe(lua_State *lua, int index, buffer_t *text) {
  describe(lua, index, 0,
           &(text_limits_t){LONGEST_STRING, text->size + LONGEST_TEXT, .items = 12, .depth = 3},
           text);
}

void script_format_source(lua_State *lua, int index, buffer_t *text) {
  describe(lua, index, 0, &(text_limits_t){INT_MAX, SIZE_MAX, LUA_MAXINTEGER, .depth = 16}, text);
}

void script_replace_with_contents(lua_State *lua, int index) {
  enum { LONGEST_CONTENTS = 8192, BYTES_PER_STEP = 4 };
  buffer_t *text = resource_push_buffer(lua);
  describe(lua, index, 0,
           &(text_limits_t){LONGEST_CONTENTS, LONGEST_CONTENTS, LUA_MAXINTEGER, .depth = 6}, text);
  script_spend(lua, text->size / BYTES_PER_STEP);
  lua_pushlstring(lua, buffer_text(text), text->size);
  buffer_free(text);
  lua_replace(lua, index);
  lua_pop(lua, 1);
}
