/* `expect(value, label)`, and what every matcher shares. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "script/runtime/internal.h"

/* An expectation's user values. Its contents are its number in the run. */
enum { VALUE = 1, LABEL };

enum { MOST_MATCHER_ARGUMENTS = 3 };

static int expect(lua_State *lua) {
  run_t *run = run_of(lua);
  if (lua_isnone(lua, VALUE)) lua_pushnil(lua); /* From a function that returned nothing. */
  lua_settop(lua, LABEL);
  view_flatten(lua, VALUE);
  uint64_t *number = lua_newuserdatauv(lua, sizeof *number, 2);
  *number = ++run->expectation_count;
  luaL_setmetatable(lua, EXPECTATION_CLASS);
  lua_insert(lua, 1);
  lua_setiuservalue(lua, 1, LABEL);
  lua_setiuservalue(lua, 1, VALUE);

  if (run->open_expectation_count < MOST_OPEN_EXPECTATIONS)
    run->open_expectations[run->open_expectation_count++] =
        (open_expectation_t){*number, place_innermost(lua)};
  return 1;
}

/* Naming a matcher is enough: if it is then not called, that is an error of its own. */
static int find_matcher(lua_State *lua) {
  run_t *run = run_of(lua);
  uint64_t number = *(uint64_t *)lua_touserdata(lua, 1);
  for (size_t i = run->open_expectation_count; i-- > 0;) {
    open_expectation_t *open = &run->open_expectations[i];
    if (open->number != number) continue;
    memmove(open, open + 1, (--run->open_expectation_count - i) * sizeof *open);
    break;
  }
  return class_index(lua);
}

void expect_check_all_matched(lua_State *lua) {
  const run_t *run = run_of(lua);
  if (run->open_expectation_count > 0)
    script_end(lua, RESULT_ERROR, run->open_expectations[0].place,
               "expect(...) checks nothing without a matcher, such as :equals(true)");
}

void expect_push_value(lua_State *lua) {
  if (!luaL_testudata(lua, 1, EXPECTATION_CLASS))
    script_error(lua, "call a matcher with a colon, as in expect(x):equals(1)");
  scenario_count_assertion(lua);
  /* Otherwise the value would stand in for an argument that was left out. */
  if (lua_gettop(lua) < MOST_MATCHER_ARGUMENTS + 1) lua_settop(lua, MOST_MATCHER_ARGUMENTS + 1);
  lua_getiuservalue(lua, 1, VALUE);
}

int expect_met(lua_State *lua) {
  lua_settop(lua, 1);
  return 1;
}

void expect_fail(lua_State *lua, const char *format, ...) {
  char message[4096];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);

  const run_t *run = run_of(lua);
  const char *label =
      lua_getiuservalue(lua, 1, LABEL) == LUA_TNIL ? NULL : printing_push_text(lua, -1, NULL);
  buffer_t *text = script_text(lua);
  if (run->in_rule) buffer_printf(text, "broke the rule \"%s\": ", run->rule_name);
  if (label) buffer_printf(text, "%s: ", label);
  scenario_fail(lua, "%s%s", buffer_text(text), message);
}

void expect_open(lua_State *lua) {
  static const luaL_Reg metamethods[] = {{"__index", find_matcher}, {NULL, NULL}};
  class_define(lua, EXPECTATION_CLASS, metamethods);
  lua_register(lua, "expect", expect);
}
