/* What every matcher shares. One starts with expect_push_value, and ends in expect_fail or by
 * returning expect_met. */
#pragma once

#include "script/runtime/runtime.h"

#define EXPECTATION_CLASS "expectation"

/* Counts an assertion, and pushes v. The matcher's own arguments start at index 2. */
void expect_push_value(lua_State *lua);
/* Fails with the expectation's label in front. */
_Noreturn void expect_fail(lua_State *lua, const char *format, ...) PRINTF_LIKE(2);
int expect_met(lua_State *lua);

/* The line of `expect(v)`. */
place_t expect_place(lua_State *lua);
/* Whether the game has stood still since then. */
bool expect_is_fresh(lua_State *lua);
/* Pushes the view that v came from; or nil, and returns false. */
bool expect_push_source(lua_State *lua);
/* A scalar's view is only the last that was read, and may have the same value by chance. */
bool expect_source_is_sure(lua_State *lua, int source);

/* ---- comparable.c ---- */

/* These take v's index, and compare it with the matcher's argument. The first is for a `differs`
 * that holds, and raises or warns if it had to. The second is for an `equals` that does not. */
void comparable_check_differs(lua_State *lua, int value);
void comparable_explain_unequal(lua_State *lua, int value);
/* For an `equals` that holds: warns if it did so because a field is missing on both sides. */
void comparable_check_nil(lua_State *lua);
/* Raises or warns if the two values are live views of one variable. */
void comparable_check_views(lua_State *lua, int first, int second);
