/* The matchers that compare plain values. */
#include <math.h>

#include "os/system.h"
#include "script/calls/expect.h"
#include "script/calls/shared.h"
#include "script/views/suspects.h"
#include "script/views/views.h"

enum { DEEPEST_TABLE = 64 };

/* Fails with "expected `relation` (the argument), got (the value on top of the stack)". */
static _Noreturn void fail(lua_State *lua, const char *relation, const char *joint) {
  int value = lua_gettop(lua);
  buffer_t *text = script_text(lua);
  buffer_printf(text, "expected %s", relation);
  script_describe(lua, 2, text);
  if (joint) {
    buffer_printf(text, "%s", joint);
    script_describe(lua, 3, text);
  }
  buffer_printf(text, ", got ");
  script_describe(lua, value, text);
  expect_fail(lua, "%s", buffer_text(text));
}

/* ---- Equality ---- */

static bool are_equal(lua_State *lua, int depth);

/* Compares the two tables on top of the stack at each key of the one at `keyed`. If they differ,
 * that key and the two values follow them on the stack, and so on inwards. */
static bool agree_on_keys(lua_State *lua, int keyed, int depth) {
  int second = lua_gettop(lua), first = second - 1;
  for (lua_Integer i = 1, count = script_push_keys(lua, keyed); i <= count; i++) {
    lua_rawgeti(lua, second + 1, i);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, first);
    lua_pushvalue(lua, -2);
    lua_rawget(lua, second);
    if (!are_equal(lua, depth + 1)) {
      lua_remove(lua, second + 1);
      return false;
    }
    lua_settop(lua, second + 1);
  }
  lua_settop(lua, second);
  return true;
}

static lua_Integer count_keys(lua_State *lua, int table) {
  lua_Integer count = 0;
  for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) count++;
  return count;
}

/* Compares the two values on top of the stack: tables by their contents. */
static bool are_equal(lua_State *lua, int depth) {
  int second = lua_gettop(lua), first = second - 1;
  if (depth > DEEPEST_TABLE)
    script_error(lua, "cannot compare tables more than %d deep", DEEPEST_TABLE);
  luaL_checkstack(lua, LUA_MINSTACK, NULL);
  script_spend(lua, 1);
  comparable_check_views(lua, first, second);
  view_flatten(lua, first);
  view_flatten(lua, second);
  if (lua_compare(lua, first, second, LUA_OPEQ)) return true;
  if (!lua_istable(lua, first) || !lua_istable(lua, second)) return false;
  /* If the one with more keys agrees on them all, the other can have no more. */
  return agree_on_keys(lua, count_keys(lua, first) < count_keys(lua, second) ? second : first,
                       depth);
}

/* The keys that lead to the first difference, as C has them. A copy's arrays count from 1. */
static void give_clue(lua_State *lua, int first_key, int top) {
  buffer_t *ending = script_text(lua);
  for (int key = first_key; key < top; key += 3)
    if (lua_type(lua, key) == LUA_TSTRING)
      buffer_printf(ending, ".%s", lua_tostring(lua, key));
    else
      buffer_printf(ending, "[%ld]", (long)lua_tointeger(lua, key) - 1);
  suspects_give_clue(lua, top, buffer_text(ending));
}

/* From `from` up, the stack holds what are_equal left. */
static _Noreturn void fail_unequal(lua_State *lua, int from) {
  const picture_t *expected = luaL_testudata(lua, from, SCREEN_CLASS);
  const picture_t *actual = luaL_testudata(lua, from + 1, SCREEN_CLASS);
  if (expected && actual) goldens_fail_unequal(lua, expected, actual);

  int top = lua_gettop(lua);
  if (top > from + 1) give_clue(lua, from + 2, top);
  buffer_t *text = script_text(lua);
  buffer_printf(text, "expected ");
  script_describe(lua, from, text);
  buffer_printf(text, ", got ");
  script_describe(lua, from + 1, text);
  if (top == from + 1) expect_fail(lua, "%s", buffer_text(text));

  buffer_printf(text, "\nthey first differ at ");
  for (int key = from + 2; key < top; key += 3) {
    bool is_name = script_is_name(lua, key);
    buffer_printf(text, "%s%s", is_name ? "." : "[", is_name ? lua_tostring(lua, key) : "");
    if (is_name) continue;
    script_describe(lua, key, text);
    buffer_printf(text, "]");
  }
  buffer_printf(text, ": expected ");
  script_describe(lua, top - 1, text);
  buffer_printf(text, ", got ");
  script_describe(lua, top, text);
  expect_fail(lua, "%s", buffer_text(text));
}

/* Pushes the argument and then the value, and returns the index of the first. */
static int push_pair(lua_State *lua) {
  bool has_argument = lua_gettop(lua) >= 2;
  expect_push_value(lua);
  if (!has_argument) script_error(lua, "this matcher needs a value to compare with");
  lua_pushvalue(lua, 2);
  lua_insert(lua, -2);
  return lua_gettop(lua) - 1;
}

static int equals(lua_State *lua) {
  int from = push_pair(lua);
  if (!are_equal(lua, 0)) {
    comparable_explain_unequal(lua, from + 1);
    fail_unequal(lua, from);
  }
  comparable_check_nil(lua);
  /* `expect` took a copy, so an expectation from before the game moved does compare then with now.
   */
  if (expect_push_source(lua) && luaL_testudata(lua, 2, VIEW_CLASS) && expect_is_fresh(lua))
    comparable_check_views(lua, lua_gettop(lua), 2);
  return expect_met(lua);
}

static int differs(lua_State *lua) {
  int value = push_pair(lua) + 1;
  if (are_equal(lua, 0)) fail(lua, "anything but ", NULL);
  comparable_check_differs(lua, value);
  return expect_met(lua);
}

static bool has_item(lua_State *lua, int table) {
  for (lua_pushnil(lua); lua_next(lua, table); lua_settop(lua, table + 1)) {
    lua_pushvalue(lua, 2);
    if (are_equal(lua, 0)) return true;
  }
  return false;
}

static int contains(lua_State *lua) {
  int value = push_pair(lua) + 1;
  bool is_found = lua_istable(lua, value) && has_item(lua, value);
  if (lua_type(lua, value) == LUA_TSTRING) {
    if (lua_type(lua, 2) != LUA_TSTRING) script_refuse(lua, 2, "what text contains", "a string");
    if (lua_rawlen(lua, 2) == 0) script_warn(lua, "this check cannot fail: all text contains \"\"");
    is_found = find_bytes(lua_tostring(lua, value), lua_rawlen(lua, value), lua_tostring(lua, 2),
                          lua_rawlen(lua, 2));
  }
  if (!is_found) fail(lua, "something that contains ", NULL);
  return expect_met(lua);
}

/* ---- Numbers ---- */

/* A bound that is no number is the script's mistake. A value that is none, such as the nil of a
 * silent game.tone, is the game's. */
static bool push_number(lua_State *lua, int bounds) {
  expect_push_value(lua);
  for (int i = 2; i < 2 + bounds; i++)
    if (lua_type(lua, i) != LUA_TNUMBER || isnan(lua_tonumber(lua, i)))
      script_refuse(lua, i, "the matcher's argument", "a number");
  return lua_type(lua, -1) == LUA_TNUMBER;
}

static bool in_order(lua_State *lua, int low, int high) {
  return lua_compare(lua, low, high, LUA_OPLE);
}

static int at_least(lua_State *lua) {
  if (!push_number(lua, 1) || !in_order(lua, 2, -1)) fail(lua, "at least ", NULL);
  return expect_met(lua);
}

static int at_most(lua_State *lua) {
  if (!push_number(lua, 1) || !in_order(lua, -1, 2)) fail(lua, "at most ", NULL);
  return expect_met(lua);
}

static int between(lua_State *lua) {
  bool is_number = push_number(lua, 2);
  if (!in_order(lua, 2, 3)) script_error(lua, "between takes the lower bound first");
  if (!is_number || !in_order(lua, 2, -1) || !in_order(lua, -1, 3)) fail(lua, "between ", " and ");
  return expect_met(lua);
}

static int near(lua_State *lua) {
  bool is_number = push_number(lua, 2);
  double value = lua_tonumber(lua, -1), target = lua_tonumber(lua, 2), by = lua_tonumber(lua, 3);
  if (by < 0) script_refuse(lua, 3, "the distance", "0 or more");
  /* Two ways, since each can round the wrong way at the edge, as with 1.1 near 1 by 0.1. */
  bool is_near = fabs(value - target) <= by || (value >= target - by && value <= target + by);
  if (!is_number || !is_near) fail(lua, "", " give or take ");
  return expect_met(lua);
}

static const luaL_Reg matchers[] = {{"equals(value)", equals},    {"differs(value)", differs},
                                    {"contains(part)", contains}, {"at_least(least)", at_least},
                                    {"at_most(most)", at_most},   {"between(least, most)", between},
                                    {"near(target, by)", near},   {NULL, NULL}};

const script_module_t matchers_module = {.matchers = matchers};
