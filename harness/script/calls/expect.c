/* `expect(value, label)`, and what every matcher shares. */
#include <string.h>

#include "script/calls/expect.h"
#include "script/views/views.h"

/* An expectation's user values. Its contents are its number in the run. */
enum { VALUE = 1, LABEL };

enum { MOST_MATCHER_ARGUMENTS = 3, MOST_OPEN = 32 };

typedef struct {
  uint64_t number;
  place_t place;
} open_expectation_t;

typedef struct {
  uint64_t count;
  open_expectation_t open[MOST_OPEN]; /* Those that have had no matcher yet, oldest first. */
  size_t open_count;
} expectations_t;

static expectations_t *expectations_of(lua_State *lua) {
  static const char key;
  scenario_of(lua); /* Raises at the top level. */
  return scenario_state(lua, &key, sizeof(expectations_t));
}

static int expect(lua_State *lua) {
  expectations_t *all = expectations_of(lua);
  if (lua_isnone(lua, VALUE)) lua_pushnil(lua); /* From a function that returned nothing. */
  lua_settop(lua, LABEL);
  view_flatten(lua, VALUE);
  uint64_t *number = lua_newuserdatauv(lua, sizeof *number, 2);
  *number = ++all->count;
  luaL_setmetatable(lua, EXPECTATION_CLASS);
  lua_insert(lua, 1);
  lua_setiuservalue(lua, 1, LABEL);
  lua_setiuservalue(lua, 1, VALUE);

  if (all->open_count < MOST_OPEN)
    all->open[all->open_count++] = (open_expectation_t){*number, place_innermost(lua)};
  return 1;
}

/* Naming a matcher is enough: if it is then not called, that is an error of its own. */
static int find_matcher(lua_State *lua) {
  expectations_t *all = expectations_of(lua);
  uint64_t number = *(uint64_t *)lua_touserdata(lua, 1);
  for (size_t i = all->open_count; i-- > 0;) {
    open_expectation_t *open = &all->open[i];
    if (open->number != number) continue;
    memmove(open, open + 1, (--all->open_count - i) * sizeof *open);
    break;
  }
  return class_index(lua);
}

static void check_all_matched(lua_State *lua) {
  const expectations_t *all = expectations_of(lua);
  if (all->open_count > 0)
    script_end(lua, RESULT_ERROR, all->open[0].place,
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
  char message[LONGEST_MESSAGE];
  FORMAT_INTO(message, format);

  const char *rule = scenario_of(lua)->rule;
  const char *label =
      lua_getiuservalue(lua, 1, LABEL) == LUA_TNIL ? NULL : script_push_text(lua, -1, NULL);
  buffer_t *text = script_text(lua);
  if (rule) buffer_printf(text, "broke the rule \"%s\": ", rule);
  if (label) buffer_printf(text, "%s: ", label);
  scenario_fail(lua, "%s%s", buffer_text(text), message);
}

static void open_expect(lua_State *lua) {
  static const luaL_Reg metamethods[] = {{"__index", find_matcher}, {NULL, NULL}};
  class_define(lua, EXPECTATION_CLASS, metamethods, NULL, NULL);
  lua_register(lua, "expect", expect);
}

const script_module_t expect_module = {.open = open_expect, .finish = check_all_matched};
