/* `print`, which goes to the result, and `tostring` and `string.format` without addresses. */
#include <string.h>

#include "script/runtime/internal.h"

/* The number that each object was given when it was first shown. */
#define NUMBERS_KEY "ardujig.numbers"
#define NUMBER_COUNT_KEY "ardujig.number count"

enum { MOST_OUTPUT = 1 << 20, STEPS_PER_PRINT = 50 };

static bool shows_address(lua_State *lua, int index) {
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

const char *printing_push_text(lua_State *lua, int index, size_t *size) {
  index = lua_absindex(lua, index);
  luaL_checkstack(lua, 8, NULL);
  if (!shows_address(lua, index)) return luaL_tolstring(lua, index, size);
  int top = lua_gettop(lua);
  bool is_named = luaL_getmetafield(lua, index, "__name") == LUA_TSTRING;
  lua_pushfstring(lua, "%s: #%I", is_named ? lua_tostring(lua, -1) : luaL_typename(lua, index),
                  number_of(lua, index));
  lua_copy(lua, -1, top + 1);
  lua_settop(lua, top + 1);
  return lua_tolstring(lua, -1, size);
}

static int to_string(lua_State *lua) {
  luaL_checkany(lua, 1);
  printing_push_text(lua, 1, NULL);
  return 1;
}

static int format(lua_State *lua) {
  size_t size;
  const char *cursor = luaL_checklstring(lua, 1, &size), *end = cursor + size;
  for (int argument = 2; cursor < end && (cursor = memchr(cursor, '%', (size_t)(end - cursor)));
       cursor++) {
    cursor += 1 + strspn(cursor + 1, "-+ #0123456789.");
    if (*cursor == '%') continue;
    if (*cursor == 'p') script_error(lua, "scripts have no %%p: addresses differ from run to run");
    if (*cursor == 's' && argument <= lua_gettop(lua) && shows_address(lua, argument)) {
      printing_push_text(lua, argument, NULL);
      lua_replace(lua, argument);
    }
    argument++;
  }
  return sandbox_call_original(lua);
}

static void append_output(buffer_t *output, const char *bytes, size_t size) {
  if (output->size > MOST_OUTPUT) return;
  size_t room = MOST_OUTPUT - output->size;
  buffer_append(output, bytes, size < room ? size : room);
  if (size > room) buffer_printf(output, "\n(the rest is left out)\n");
}

static int print(lua_State *lua) {
  script_check_alive(lua);
  script_spend(lua, STEPS_PER_PRINT);
  buffer_t *output = &script_of(lua)->record->output;
  for (int i = 1, count = lua_gettop(lua); i <= count; i++) {
    size_t size;
    const char *text = printing_push_text(lua, i, &size);
    if (i > 1) append_output(output, "\t", 1);
    append_output(output, text, size);
    lua_pop(lua, 1);
  }
  append_output(output, "\n", 1);
  return 0;
}

void printing_open(lua_State *lua) {
  lua_register(lua, "print", print);
  lua_register(lua, "tostring", to_string);
  sandbox_replace(lua, "string", "format", format);
}
