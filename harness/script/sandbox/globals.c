/* Globals that are read but never set. Lua gives nil, which most comparisons accept in silence. */
#include <string.h>

#include "script/runtime/source.h"
#include "script/sandbox/internal.h"

/* The names that have been set, and "file:line:name" for each reading that has been judged. */
#define SETTLED_KEY "ardujig.settled globals"

enum { GLOBALS = 1, NAME, VALUE, DEEPEST_TYPE = 4 };

static bool is_compared_with_nil(const token_t *name) {
  if (token_is(name + 1, "== ~=")) return token_is(name + 2, "nil");
  if (token_is(name - 1, "== ~=")) return token_is(name - 2, "nil");
  return token_is(name - 2, "expect") && token_is(name + 1, ")") && token_is(name + 5, "nil");
}

/* Whether the line asks if the name is set, as in `speed or 1`, `if VERBOSE then` or `type(x)`. */
static bool is_tested(const token_t *name) {
  if (is_compared_with_nil(name)) return true;
  if (token_is(name - 1, "== ~=") || token_is(name + 1, "== ~=")) return false;
  return token_is(name + 1, "or and then do") || token_is(name - 1, "not") ||
         (token_is(name - 1, "(") && token_is(name - 2, "type assert")) ||
         (token_is(name - 1, "(") && token_is(name + 1, ")") && token_is(name + 2, "then do"));
}

/* Not for `_G[name]`, nor where Lua will raise an error of its own by calling or indexing it. */
static bool is_used_as_value(lua_State *lua, place_t place, const char *name) {
  bool is_used = false;
  for (const token_t *at = source_line(lua, place); at->kind && at->line == place.line; at++) {
    if (!token_is(at, name) || token_is(at - 1, ". :") || token_is(at + 1, "=")) continue;
    if (is_tested(at)) return false;
    is_used |= !token_is(at + 1, "( { [ . :") && at[1].kind != TOKEN_STRING;
  }
  return is_used;
}

static bool has_enumerator(const type_t *type, const char *name, int depth) {
  if (!type || depth == DEEPEST_TYPE) return false;
  if (type->kind == TYPE_ARRAY) return has_enumerator(type->target, name, depth);
  for (uint32_t i = 0; i < type->count; i++) {
    if (type->kind == TYPE_ENUM && strcmp(type->enumerators[i].name, name) == 0) return true;
    if (type->kind == TYPE_STRUCT && has_enumerator(type->members[i].type, name, depth + 1))
      return true;
  }
  return false;
}

static void complain(lua_State *lua, place_t place, const char *name) {
  problem_t hint = {""};
  const variable_t *variable;
  for (size_t i = 0;
       scenario_is_running(lua) && (variable = scope_variable(scenario_scope(lua), i)); i++) {
    if (has_enumerator(variable->object.type, name, 0))
      script_mistake(lua, "%s is not defined, so it is nil; an enum's name needs quotes: \"%s\"",
                     name, name);
    if (strcmp(variable->name, name) == 0) problem_set(&hint, "; did you mean game.vars.%s?", name);
  }
  if (!*hint.message) script_suggest_name(lua, name, &hint);
  script_warn_at(lua, place, name, "%s is never set, so it is nil%s", name,
                 *hint.message ? hint.message : "; if it is a name, it needs quotes");
}

/* Returns whether it was settled already. */
static bool settle(lua_State *lua, const char *key) {
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, SETTLED_KEY);
  bool was_settled = lua_getfield(lua, -1, key) != LUA_TNIL;
  lua_pushboolean(lua, true);
  lua_setfield(lua, -3, key);
  lua_pop(lua, 2);
  return was_settled;
}

static int read_unset(lua_State *lua) {
  place_t place = place_innermost(lua);
  if (!script_is_name(lua, NAME) || !place.file) return 0;
  const char *name = lua_tostring(lua, NAME);
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, SETTLED_KEY);
  if (lua_getfield(lua, -1, name) == LUA_TNIL &&
      !settle(lua, lua_pushfstring(lua, "%s:%d:%s", place.file, place.line, name)) &&
      is_used_as_value(lua, place, name))
    complain(lua, place, name);
  return 0;
}

/* A global that is set later, even to nil, is a variable that began as nil. */
static int set_new(lua_State *lua) {
  lua_settop(lua, VALUE);
  if (lua_type(lua, NAME) == LUA_TSTRING && !settle(lua, lua_tostring(lua, NAME)))
    script_withdraw_warning(lua, lua_tostring(lua, NAME), false);
  luaL_checktype(lua, GLOBALS, LUA_TTABLE);
  lua_rawset(lua, GLOBALS);
  return 0;
}

void globals_open(lua_State *lua) {
  static const luaL_Reg metamethods[] = {
      {"__index", read_unset}, {"__newindex", set_new}, {NULL, NULL}};
  lua_pushglobaltable(lua);
  luaL_newlib(lua, metamethods);
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}
