/* Refuses a comparison whose two sides could never be equal, or could never differ. */
#include <math.h>
#include <string.h>

#include "script/calls/expect.h"
#include "script/calls/shared.h"
#include "script/runtime/source.h"
#include "script/views/readings.h"
#include "script/views/uses.h"

/* A warning that is withdrawn if the same line makes a sound check too, as a loop's next turn may.
 */
static void doubt_line(lua_State *lua, const char *kind, const char *warning) {
  place_t place = expect_place(lua);
  const char *key = lua_pushfstring(lua, "%s %d %s", kind, place.line, place.file);
  if (warning)
    script_warn_at(lua, place, key, "%s", warning);
  else
    script_withdraw_warning(lua, key, true);
  lua_pop(lua, 1);
}

/* ---- Never equal ---- */

static fit_t fit_variable(lua_State *lua, int view, int other, problem_t *why) {
  const object_t *object = &((view_t *)lua_touserdata(lua, view))->object;
  fit_t fit = object->type ? view_fit(lua, object, other, why) : FIT_POSSIBLE;
  if (fit != FIT_POSSIBLE) problem_prefix(why, "%s ", view_path(lua, view));
  return fit;
}

/* For a name that came out of an enum some time ago. Any other string may happen to look like one.
 */
static fit_t fit_enums_read(lua_State *lua, int name, int other, problem_t *why) {
  const readings_t *readings = readings_of(lua);
  fit_t fit = FIT_POSSIBLE;
  for (size_t i = 0; i < readings->count; i++) {
    const reading_t *reading = &readings->items[i];
    if (reading->object.type->kind != TYPE_ENUM ||
        view_fit(lua, &reading->object, name, &(problem_t){0}) != FIT_POSSIBLE)
      continue;
    if (view_fit(lua, &reading->object, other, why) == FIT_POSSIBLE) return FIT_POSSIBLE;
    problem_prefix(why, "%s ", reading->path);
    fit = FIT_OUT_OF_RANGE;
  }
  return fit;
}

static fit_t fit_screen(lua_State *lua, const picture_t *screen, int other, problem_t *why) {
  const picture_t *picture = luaL_testudata(lua, other, SCREEN_CLASS);
  if (picture && picture_sizes_match(screen, picture)) return FIT_POSSIBLE;
  if (picture)
    problem_set(why, "the screens are of different sizes");
  else if (lua_type(lua, other) == LUA_TSTRING)
    problem_set(why, "one is a screen; compare it with a file by :matches(png), or for the "
                     "opposite by expect(screen:find(png)):equals(nil)");
  else
    problem_set(why, "only one of them is a screen");
  return FIT_NEVER;
}

/* For a table such as game.led, whose fields are always the same. */
static fit_t fit_record(lua_State *lua, int record, int other, problem_t *why) {
  lua_Integer count = script_push_keys(lua, record);
  for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 2)) {
    lua_rawgeti(lua, -1, i);
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, other) != LUA_TNIL) continue;
    problem_set(why, "only one has '%s'; compare fields one by one", lua_tostring(lua, -2));
    return FIT_NEVER;
  }
  return FIT_POSSIBLE;
}

/* Asks what `one` could equal, going by its Lua value alone. A false may stand for "none". */
static fit_t fit_value(lua_State *lua, int one, int other, problem_t *why) {
  int type = lua_type(lua, one), other_type = lua_type(lua, other);
  if (other_type == LUA_TNIL && lua_iscfunction(lua, one)) {
    problem_set(why, "one is a method that was not called");
    return FIT_OUT_OF_RANGE;
  }
  if (other_type == LUA_TNIL || luaL_testudata(lua, other, VIEW_CLASS)) return FIT_POSSIBLE;
  const picture_t *screen = luaL_testudata(lua, one, SCREEN_CLASS);
  if (screen && lua_toboolean(lua, other)) return fit_screen(lua, screen, other, why);
  if (other_type == LUA_TTABLE && script_is_record(lua, one))
    return fit_record(lua, one, other, why);
  if (type == LUA_TFUNCTION && other_type != LUA_TFUNCTION) {
    problem_set(why, "one is a function that was not called; a method is called as in :lit()");
    return FIT_NEVER;
  }
  if (type == LUA_TBOOLEAN && other_type == LUA_TNUMBER) {
    problem_set(why, "one is a boolean, and 0 is not false in Lua");
    return lua_toboolean(lua, one) ? FIT_NEVER : FIT_OUT_OF_RANGE;
  }
  if (type == LUA_TSTRING && fit_enums_read(lua, one, other, why) != FIT_POSSIBLE)
    return FIT_OUT_OF_RANGE;
  if (type == LUA_TNUMBER && isnan(lua_tonumber(lua, one)))
    problem_set(why, "nan equals nothing");
  else if (type != other_type && lua_toboolean(lua, one) && lua_toboolean(lua, other) &&
           !luaL_testudata(lua, one, VIEW_CLASS))
    problem_set(why, "one is a %s and the other a %s", luaL_typename(lua, one),
                luaL_typename(lua, other));
  else
    return FIT_POSSIBLE;
  return FIT_OUT_OF_RANGE;
}

/* The argument is at index 2, as it was given. */
static fit_t judge(lua_State *lua, int value, problem_t *why) {
  int top = lua_gettop(lua);
  fit_t fit = expect_push_source(lua) ? fit_variable(lua, top + 1, 2, why) : FIT_POSSIBLE;
  if (fit != FIT_POSSIBLE && !expect_source_is_sure(lua, top + 1)) fit = FIT_POSSIBLE;
  if (fit == FIT_POSSIBLE && luaL_testudata(lua, 2, VIEW_CLASS))
    fit = fit_variable(lua, 2, value, why);
  for (int side = 0; side < 2 && fit != FIT_NEVER; side++) {
    problem_t reason;
    fit_t by_value = fit_value(lua, side ? 2 : value, side ? value : 2, &reason);
    if (by_value > fit) fit = by_value, *why = reason;
  }
  lua_settop(lua, top);
  return fit;
}

static const char *push_verdict(lua_State *lua, int value, const problem_t *why) {
  buffer_t *text = script_text(lua);
  script_describe(lua, value, text);
  buffer_printf(text, " and ");
  script_describe(lua, 2, text);
  return lua_pushfstring(lua, "%s could never be equal: %s", buffer_text(text), why->message);
}

/* Whether the matcher's argument is written with a dot, and so may be a misspelt field. */
static bool is_given_a_field(lua_State *lua, const char *matcher) {
  const token_t *at = source_line(lua, expect_place(lua));
  for (; (at = source_find_call(at, matcher)); at++)
    if (token_is(at + 1, "(") && token_is(token_partner(at + 1) - 2, ".")) return true;
  return false;
}

static bool compares_by_identity(lua_State *lua, int index) {
  if (lua_type(lua, index) != LUA_TUSERDATA) return false;
  if (luaL_getmetafield(lua, index, "__eq") == LUA_TNIL) return true;
  lua_pop(lua, 1);
  return false;
}

void comparable_check_differs(lua_State *lua, int value) {
  if (scenario_of(lua)->is_bug_build) return;
  problem_t why;
  fit_t fit = judge(lua, value, &why);
  /* The first parts of two tables that differ are on top of the stack. */
  for (int top = lua_gettop(lua), side = 0; top > value && side < 2 && fit == FIT_POSSIBLE; side++)
    if (lua_type(lua, top - side) == LUA_TSTRING)
      fit = fit_enums_read(lua, top - side, top - !side, &why);
  if (compares_by_identity(lua, value) && compares_by_identity(lua, 2)) {
    problem_set(&why, "they are not compared by their contents; compare what you read from them");
    fit = FIT_NEVER;
  }
  if (fit == FIT_NEVER)
    script_mistake(lua, "this check cannot fail, since %s", push_verdict(lua, value, &why));
  const char *warning = NULL;
  if (fit != FIT_POSSIBLE)
    warning =
        lua_pushfstring(lua, "this check cannot fail, since %s", push_verdict(lua, value, &why));
  else if (lua_isnil(lua, 2) && is_given_a_field(lua, "differs"))
    warning = "what it must differ from is nil; is a name misspelt?";
  else if (lua_isnil(lua, value))
    warning =
        "the value is nil, which differs from anything; a null pointer and a silent game.tone "
        "are nil, not 0";
  doubt_line(lua, "differs", warning);
}

void comparable_explain_unequal(lua_State *lua, int value) {
  problem_t why;
  if (scenario_of(lua)->is_bug_build || judge(lua, value, &why) != FIT_NEVER) return;
  script_warn(lua, "this check cannot pass, since %s", push_verdict(lua, value, &why));
  lua_pop(lua, 1);
}

/* ---- Never different ---- */

void comparable_check_nil(lua_State *lua) {
  bool is_doubtful = lua_isnil(lua, 2) && is_given_a_field(lua, "equals");
  doubt_line(lua, "equals", is_doubtful ? "both sides are nil; is a name misspelt?" : NULL);
}

/* A loop that compares every element with one of them also compares that one with itself. */
void comparable_check_views(lua_State *lua, int first, int second) {
  const view_t *a = luaL_testudata(lua, first, VIEW_CLASS);
  const view_t *b = luaL_testudata(lua, second, VIEW_CLASS);
  if (lua_istable(lua, first) && lua_rawequal(lua, first, second) && memo_is(lua, first))
    doubt_line(lua, "views", "this check cannot fail, since both sides are the live game.memo");
  if (!a || !b || !a->object.type || a->object.type->kind == TYPE_POINTER) return;
  const char *path = view_path(lua, first);
  problem_t message;
  problem_set(&message,
              "this check cannot fail, since both sides are the live %s; keep what it held "
              "earlier with game:copy",
              path);
  bool is_same =
      strcmp(path, view_path(lua, second)) == 0 && a->object.address == b->object.address;
  if (is_same && !strchr(path, '[')) script_mistake(lua, "%s", message.message);
  doubt_line(lua, "views", is_same ? message.message : NULL);
}
