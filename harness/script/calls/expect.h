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
