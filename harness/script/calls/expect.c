/* `expect(value, label)`, and what every matcher shares. */
#include "script/calls/expect.h"

#include <stdio.h>
#include <stdlib.h>

#include "script/runtime/source.h"
#include "script/views/suspects.h"
#include "script/views/uses.h"

/* The expectations that have had no matcher yet, by number. */
static const char unmatched_key;

/* An expectation's user values. SOURCE is the view that the value came from, if that is known. */
enum { VALUE = 1, LABEL, SOURCE };

enum { MOST_MATCHER_ARGUMENTS = 3 };

typedef struct {
  lua_Integer number;
  place_t place;
  uint64_t moves; /* The game's, when the value was taken. */
  bool is_matched;
} expectation_t;

static expectation_t *this_expectation(lua_State *lua) { return lua_touserdata(lua, 1); }

static void list_as_unmatched(lua_State *lua, bool is_listed) {
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &unmatched_key);
  is_listed ? lua_pushvalue(lua, 1) : lua_pushnil(lua);
  lua_rawseti(lua, -2, this_expectation(lua)->number);
  lua_pop(lua, 1);
}

static int expect(lua_State *lua) {
  static const char count_key;
  const scenario_t *scenario = scenario_of(lua);
  lua_Integer *count = scenario_state(lua, &count_key, sizeof *count);
  lua_settop(lua, LABEL);
  /* An error that the script caught in order to check it was not hidden. */
  if (lua_type(lua, VALUE) == LUA_TSTRING)
    script_withdraw_warning(lua, lua_tostring(lua, VALUE), false);
  luaL_testudata(lua, VALUE, VIEW_CLASS) ? lua_pushvalue(lua, VALUE) : uses_push_source(lua, VALUE);
  view_flatten(lua, VALUE);

  expectation_t *expectation = lua_newuserdatauv(lua, sizeof *expectation, SOURCE);
  *expectation = (expectation_t){++*count, place_innermost(lua), .moves = scenario->moves};
  luaL_setmetatable(lua, EXPECTATION_CLASS);
  lua_insert(lua, 1);
  for (int slot = SOURCE; slot >= VALUE; slot--) lua_setiuservalue(lua, 1, slot);
  list_as_unmatched(lua, true);
  return 1;
}

/* A name that is no matcher is an error of its own. */
static int find_matcher(lua_State *lua) {
  if (this_expectation(lua)->is_matched) return class_index(lua);
  list_as_unmatched(lua, false);
  class_index(lua);
  list_as_unmatched(lua, true);
  return 1;
}

static void check_all_matched(lua_State *lua) {
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &unmatched_key);
  if (script_push_keys(lua, -1) > 0) {
    lua_rawgeti(lua, -1, 1);
    lua_rawget(lua, -3);
    script_end(lua, RESULT_ERROR, ((expectation_t *)lua_touserdata(lua, -1))->place,
               "expect(...) checks nothing without a matcher, such as :equals(true)");
  }
  lua_pop(lua, 2);
}

void expect_push_value(lua_State *lua) {
  if (!luaL_testudata(lua, 1, EXPECTATION_CLASS))
    script_mistake(lua, "call a matcher with a colon, as in expect(x):equals(1)");
  scenario_count_assertion(lua);
  this_expectation(lua)->is_matched = true;
  list_as_unmatched(lua, false);
  /* Otherwise the value would stand in for an argument that was left out. */
  if (lua_gettop(lua) < MOST_MATCHER_ARGUMENTS + 1) lua_settop(lua, MOST_MATCHER_ARGUMENTS + 1);
  lua_getiuservalue(lua, 1, VALUE);
}

place_t expect_place(lua_State *lua) { return this_expectation(lua)->place; }

bool expect_is_fresh(lua_State *lua) {
  return this_expectation(lua)->moves == scenario_of(lua)->moves;
}

bool expect_push_source(lua_State *lua) { return lua_getiuservalue(lua, 1, SOURCE) != LUA_TNIL; }

bool expect_source_is_sure(lua_State *lua, int source) {
  return !type_is_scalar(((view_t *)lua_touserdata(lua, source))->object.type) ||
         uses_is_argument(lua, source, expect_place(lua), "expect");
}

int expect_met(lua_State *lua) {
  suspects_forget_readings(lua);
  lua_settop(lua, 1);
  return 1;
}

/* A plain value that is no variable's own may have been worked out from some. */
static void name_suspects(lua_State *lua) {
  if (!expect_is_fresh(lua)) return;
  if (expect_push_source(lua) && expect_source_is_sure(lua, lua_gettop(lua)))
    suspects_name_view(lua, lua_gettop(lua));
  else if (lua_getiuservalue(lua, 1, VALUE) != LUA_TUSERDATA)
    suspects_name_readings(lua);
}

/* The line tells which part of a table it took, as in `expect(copy.x)` or `expect(copy[3])`. */
static void give_clue(lua_State *lua) {
  char ending[sizeof suspects_of(lua)->clue.ending] = "";
  const token_t *call = source_find_call(source_line(lua, expect_place(lua)), "expect");
  if (call && token_is(call + 1, "(")) {
    const token_t *end = call + 2, *close = token_partner(call + 1);
    while (end < close && !token_is(end, ",")) end = token_partner(end) + 1;
    if (token_is(end - 2, "."))
      snprintf(ending, sizeof ending, ".%.*s", (int)end[-1].size, end[-1].start);
    else if (token_is(end - 3, "[") && end[-2].kind == TOKEN_NUMBER)
      snprintf(ending, sizeof ending, "[%ld]", strtol(end[-2].start, NULL, 0) - 1);
  }
  if (lua_getiuservalue(lua, 1, VALUE) != LUA_TUSERDATA) suspects_give_clue(lua, -1, ending);
}

void expect_fail(lua_State *lua, const char *format, ...) {
  char message[LONGEST_MESSAGE];
  FORMAT_INTO(message, format);

  name_suspects(lua);
  if (!suspects_of(lua)->clue.is_given) give_clue(lua);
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
  script_register(lua, "expect(value, label)", expect);
  lua_newtable(lua);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &unmatched_key);
}

const script_module_t expect_module = {.open = open_expect, .finish = check_all_matched};
