/* What the files of the sandbox share. */
#pragma once

#include "script/sandbox/sandbox.h"

/* Puts `function` in the place of library.name, with the original as its upvalue. */
void sandbox_replace(lua_State *lua, const char *library, const char *name, lua_CFunction function);
/* Passes the stack to the function that was replaced, which takes this one's place in messages. */
static inline int sandbox_call_original(lua_State *lua) {
  return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/* Each replaces or adds the functions of one file. */
void catching_open(lua_State *lua);
void costs_open(lua_State *lua);
void first_key_open(lua_State *lua);
void globals_open(lua_State *lua);
void io_open(lua_State *lua);
void loading_open(lua_State *lua);
void next_open(lua_State *lua);
void printing_open(lua_State *lua);
int sort_stably(lua_State *lua);

/* Pushes the table's first key in order; or nil, and returns false. */
bool first_key_push(lua_State *lua, int table);
