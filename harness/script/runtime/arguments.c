/* Checks on what a script passes, in words that name the mistake. */
#include "base/suggest.h"
#include "script/runtime/runtime.h"

void script_refuse(lua_State *lua, int index, const char *what, const char *wanted) {
  buffer_t *text = script_text(lua);
  script_describe(lua, index, text);
  script_error(lua, "%s must be %s, not %s", what, wanted, buffer_text(text));
}

void script_check_keys(lua_State *lua, int index, const char *kind, const char *const *names,
                       size_t count) {
  index = lua_absindex(lua, index);
  problem_t problem;
  if (!lua_istable(lua, index)) {
    problem_set(&problem, "a table such as { %s = ... }", names[0]);
    script_refuse(lua, index, "the argument", problem.message);
  }

  for (lua_Integer i = 1, keys = script_push_keys(lua, index); i <= keys; i++) {
    if (lua_rawgeti(lua, -1, i) != LUA_TSTRING)
      script_error(lua, "each %s needs a name, as in { %s = ... }", kind, names[0]);
    if (suggest_choose(kind, lua_tostring(lua, -1), names, count, &problem) < 0)
      script_mistake(lua, "%s", problem.message);
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
}

lua_Integer script_check_integer(lua_State *lua, int index, const char *what, lua_Integer least,
                                 lua_Integer most) {
  int is_whole = false;
  lua_Integer value =
      lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &is_whole) : 0;
  if (is_whole && value >= least && value <= most) return value;
  problem_t wanted;
  problem_set(&wanted, "a whole number from %lld", least);
  if (most < LUA_MAXINTEGER) problem_append(&wanted, " to %lld", most);
  script_refuse(lua, index, what, wanted.message);
}

lua_Integer script_integer_field(lua_State *lua, int table, const char *name, lua_Integer absent,
                                 lua_Integer least, lua_Integer most) {
  lua_Integer value = absent;
  if (lua_getfield(lua, table, name) != LUA_TNIL) {
    value = script_check_integer(lua, -2, lua_pushfstring(lua, "'%s'", name), least, most);
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
  return value;
}

uint8_t script_check_buttons(lua_State *lua, int first) {
  unsigned buttons = 0;
  for (int i = first; i <= lua_gettop(lua); i++) {
    const char *name = script_check_string(lua, i, "a button", "a name such as \"left\"");
    problem_t problem;
    int button = keys_button_named(name, &problem);
    script_check(lua, button >= 0, &problem);
    buttons |= 1U << button;
  }
  return (uint8_t)buttons;
}

const char *script_check_string(lua_State *lua, int index, const char *what, const char *wanted) {
  if (lua_type(lua, index) != LUA_TSTRING) script_refuse(lua, index, what, wanted);
  return lua_tostring(lua, index);
}

int script_split_options(lua_State *lua, int index, const char *const *names, size_t count) {
  bool has_options = lua_istable(lua, index);
  if (has_options)
    lua_rawgeti(lua, index, 1);
  else
    lua_pushvalue(lua, index);
  lua_newtable(lua);
  if (has_options) {
    for (lua_pushnil(lua); lua_next(lua, index);) {
      lua_pushvalue(lua, -2);
      lua_insert(lua, -2);
      lua_rawset(lua, -4);
    }
    lua_pushnil(lua);
    lua_rawseti(lua, -2, 1);
  }
  lua_replace(lua, index);
  script_check_keys(lua, index, "option", names, count);
  return lua_gettop(lua);
}
