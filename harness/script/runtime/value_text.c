/* Values in words, for messages. Runs none of the script's own code. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "script/runtime/internal.h"

enum { LONGEST_STRING = 200, MOST_ITEMS = 12, DEEPEST_TABLE = 3, LONGEST_TEXT = 600 };

buffer_t *script_text(lua_State *lua) {
  buffer_t *text = &script_of(lua)->text;
  buffer_free(text);
  return text;
}

static void describe_string(const char *bytes, size_t size, buffer_t *text) {
  size_t shown = size < LONGEST_STRING ? size : LONGEST_STRING;
  while (shown < size && shown < LONGEST_STRING + 3 && (bytes[shown] & 0xC0) == 0x80) shown++;
  buffer_printf(text, "\"");
  for (size_t i = 0; i < shown; i++) {
    unsigned char byte = (unsigned char)bytes[i];
    if (byte == '"' || byte == '\\')
      buffer_printf(text, "\\%c", byte);
    else if (byte == '\n' || byte == '\r' || byte == '\t')
      buffer_printf(text, "\\%c", byte == '\n' ? 'n' : byte == '\r' ? 'r' : 't');
    else if (byte < ' ' || byte == 0x7F)
      buffer_printf(text, "\\x%02X", byte);
    else
      buffer_append(text, &byte, 1);
  }
  buffer_printf(text, "\"");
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
  const char *name = lua_tostring(lua, index);
  size_t size = 0;
  while (isalpha((unsigned char)name[size]) || name[size] == '_' ||
         (size > 0 && isdigit((unsigned char)name[size])))
    size++;
  return size > 0 && size < LONGEST_STRING && size == lua_rawlen(lua, index);
}

static void describe(lua_State *lua, int index, int depth, size_t end, buffer_t *text);

static void describe_table(lua_State *lua, int table, int depth, size_t end, buffer_t *text) {
  lua_Integer count = order_push_keys(lua, table);
  buffer_printf(text, "{");
  for (lua_Integer i = 1; i <= count; i++) {
    buffer_printf(text, i > 1 ? ", " : " ");
    if (i > MOST_ITEMS || depth == DEEPEST_TABLE || text->size > end) {
      buffer_printf(text, "...");
      break;
    }
    lua_rawgeti(lua, -1, i);
    if (script_is_name(lua, -1)) {
      buffer_printf(text, "%s = ", lua_tostring(lua, -1));
    } else if (!lua_isinteger(lua, -1) || lua_tointeger(lua, -1) != i) {
      buffer_printf(text, "[");
      describe(lua, -1, depth + 1, end, text);
      buffer_printf(text, "] = ");
    }
    lua_rawget(lua, table);
    describe(lua, -1, depth + 1, end, text);
    lua_pop(lua, 1);
  }
  buffer_printf(text, count ? " }" : "}");
  lua_pop(lua, 1);
}

static void describe(lua_State *lua, int index, int depth, size_t end, buffer_t *text) {
  index = lua_absindex(lua, index);
  int type = lua_type(lua, index);
  luaL_checkstack(lua, 4, NULL);
  if (type == LUA_TNONE) {
    buffer_printf(text, "nothing");
  } else if (type == LUA_TSTRING) {
    describe_string(lua_tostring(lua, index), lua_rawlen(lua, index), text);
  } else if (type == LUA_TTABLE) {
    describe_table(lua, index, depth, end, text);
  } else if (type == LUA_TNUMBER && !lua_isinteger(lua, index)) {
    describe_float(lua, index, text);
  } else {
    buffer_printf(text, "%.*s", LONGEST_TEXT, printing_push_text(lua, index, NULL));
    lua_pop(lua, 1);
  }
}

void script_describe(lua_State *lua, int index, buffer_t *text) {
  describe(lua, index, 0, text->size + LONGEST_TEXT, text);
}

void scenario_describe_readings(lua_State *lua, buffer_t *text) {
  enum { MOST_SHOWN = 8 };
  const scenario_t *scenario = scenario_of(lua);
  size_t count = 0;
  while (views_reading(scenario->views, count)) count++;
  for (size_t first = count > MOST_SHOWN ? count - MOST_SHOWN : 0, i = first; i < count; i++) {
    const view_reading_t *reading = views_reading(scenario->views, i);
    const object_t *object = &reading->object;
    uint8_t bytes[SCALAR_MOST_BYTES] = {0};
    jig_read(scenario->jig, object->space, object->address, bytes, object_size(object));
    buffer_printf(text, "%s%s = ", i == first ? "\nwith " : ", ", reading->path);
    object_format(object, bytes, text);
  }
}
