/* Lua's standard library, less whatever reaches outside the scenario or differs from run to run. */
#pragma once

#include "script/runtime/runtime.h"

void sandbox_open(lua_State *lua);
/* Starts math.random again. */
void sandbox_seed(lua_State *lua, uint64_t seed);
/* Pushes a Lua file as a function. */
void sandbox_push_file(lua_State *lua, const char *path);
/* Call it before adding keys with lua_rawset to a table that the script can see. */
void sandbox_forget_order(lua_State *lua, int table);
