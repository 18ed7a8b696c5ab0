/* Objects and records that answer a misspelt name with the right one, where Lua would give nil. */
#include "script/runtime/internal.h"

#define RECORD_KEY "ardujig.record"

/* Slots of a class's metatable. */
enum { METHODS = 1, FIELDS };

enum { STEPS_PER_CALL = 16 };

void class_suggest(lua_State *lua, suggest_t suggest, int first, problem_t *problem) {
  for (int table = first, top = lua_gettop(lua); table <= top; table++) {
    for (lua_Integer i = 1, count = script_push_keys(lua, table); i <= count; i++) {
      if (lua_rawgeti(lua, -1, i) == LUA_TSTRING) suggest_offer(&suggest, lua_tostring(lua, -1));
      lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
  }
  suggest_explain(&suggest, problem);
}

void script_suggest_name(lua_State *lua, const char *name, problem_t *problem) {
  int top = lua_gettop(lua);
  lua_pushglobaltable(lua);
  lua_newtable(lua);
  lua_Debug caller;
  if (lua_getstack(lua, 1, &caller)) {
    const char *local;
    for (int i = 1; (local = lua_getlocal(lua, &caller, i)); i++) lua_setfield(lua, top + 2, local);
    lua_getinfo(lua, "f", &caller);
    for (int i = 1; (local = lua_getupvalue(lua, top + 3, i)); i++)
      lua_setfield(lua, top + 2, local);
    lua_pop(lua, 1);
  }
  class_suggest(lua, (suggest_t){.typed = name}, top + 1, problem);
  lua_settop(lua, top);
}

/* The key is at index 2, and the tables of known names from `first` to the top. */
static _Noreturn void refuse_name(lua_State *lua, const char *subject, int first) {
  const char *typed = script_push_text(lua, 2, NULL);
  lua_replace(lua, 2);
  problem_t problem;
  problem_set(&problem, "%s has no '%.200s'", subject, typed);
  class_suggest(lua, (suggest_t){typed, .before_list = "; choose from "}, first, &problem);
  script_mistake(lua, "%s", problem.message);
}

int class_index(lua_State *lua) {
  enum { OBJECT = 1, NAME, METATABLE };
  script_spend(lua, STEPS_PER_CALL);
  lua_getmetatable(lua, OBJECT);
  lua_rawgeti(lua, METATABLE, METHODS);
  lua_pushvalue(lua, NAME);
  if (lua_rawget(lua, -2) != LUA_TNIL) return 1;
  lua_rawgeti(lua, METATABLE, FIELDS);
  lua_pushvalue(lua, NAME);
  if (lua_rawget(lua, -2) != LUA_TNIL) return lua_tocfunction(lua, -1)(lua);

  lua_getfield(lua, METATABLE, "__name");
  const char *subject = lua_pushfstring(lua, "the %s", lua_tostring(lua, -1));
  lua_rawgeti(lua, METATABLE, METHODS);
  lua_rawgeti(lua, METATABLE, FIELDS);
  refuse_name(lua, subject, lua_gettop(lua) - 1);
}

void class_define(lua_State *lua, const char *name, const luaL_Reg *metamethods,
                  const luaL_Reg *methods, const luaL_Reg *fields) {
  if (luaL_newmetatable(lua, name)) {
    for (int slot = METHODS; slot <= FIELDS; slot++) {
      lua_newtable(lua);
      lua_rawseti(lua, -2, slot);
    }
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__metatable"); /* Keeps scripts from calling the metamethods. */
    lua_pushcfunction(lua, class_index);
    lua_setfield(lua, -2, "__index");
  }
  if (metamethods) luaL_setfuncs(lua, metamethods, 0);
  lua_rawgeti(lua, -1, METHODS);
  for (; methods && methods->name; methods++) signatures_set(lua, methods, true);
  lua_rawgeti(lua, -2, FIELDS);
  if (fields) luaL_setfuncs(lua, fields, 0);
  lua_pop(lua, 3);
}

/* ---- Plain tables ---- */

static int index_record(lua_State *lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  if (lua_type(lua, 2) != LUA_TSTRING) return 0;
  lua_pushvalue(lua, 1);
  refuse_name(lua, "this table", lua_gettop(lua));
}

void script_seal_record(lua_State *lua) {
  if (!luaL_getsubtable(lua, LUA_REGISTRYINDEX, RECORD_KEY)) {
    lua_pushcfunction(lua, index_record);
    lua_setfield(lua, -2, "__index");
  }
  lua_setmetatable(lua, -2);
}

bool script_is_record(lua_State *lua, int index) {
  if (luaL_getmetafield(lua, index, "__index") == LUA_TNIL) return false;
  bool is_record = lua_tocfunction(lua, -1) == index_record;
  lua_pop(lua, 1);
  return is_record;
}

void script_set_integer(lua_State *lua, const char *name, uint64_t value) {
  lua_pushinteger(lua, (lua_Integer)value);
  lua_setfield(lua, -2, name);
}

void script_push_weak_table(lua_State *lua, const char *key, const char *mode) {
  if (luaL_getsubtable(lua, LUA_REGISTRYINDEX, key)) return;
  lua_newtable(lua);
  lua_pushstring(lua, mode);
  lua_setfield(lua, -2, "__mode");
  lua_setmetatable(lua, -2);
}
