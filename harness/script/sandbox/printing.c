/* `print`, which goes to the result, and `tostring` and `string.format` without addresses. */
#include <string.h>

#include "script/sandbox/internal.h"

enum { MOST_OUTPUT = 1 << 20, STEPS_PER_PRINT = 50 };

static int to_string(lua_State *lua) {
  luaL_checkany(lua, 1);
  script_push_text(lua, 1, NULL);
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
    if (*cursor == 's' && argument <= lua_gettop(lua) && script_shows_address(lua, argument)) {
      script_push_text(lua, argument, NULL);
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
  buffer_t *output = script_output(lua);
  script_spend(lua, STEPS_PER_PRINT);
  for (int i = 1, count = lua_gettop(lua); i <= count; i++) {
    if (i > 1) append_output(output, "\t", 1);
    if (lua_istable(lua, i) && script_shows_address(lua, i)) script_replace_with_contents(lua, i);
    size_t size;
    const char *text = script_push_text(lua, i, &size);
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
