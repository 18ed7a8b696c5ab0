/* Calls that refuse more arguments than their signature names, where Lua would drop them. */
#include <string.h>

#include "script/runtime/internal.h"
#include "script/runtime/source.h"

enum { FUNCTION = 1, SIGNATURE, MOST_ARGUMENTS, MOST_ON_STACK }; /* Upvalues. */

typedef enum { SURPLUS_WRITTEN, SURPLUS_DOUBTFUL, SURPLUS_USUAL } surplus_t;

static int count_arguments(const token_t *open) {
  int count = 1;
  const token_t *close = token_partner(open);
  for (const token_t *at = open + 1; at < close; at = token_partner(at) + 1)
    count += token_is(at, ",");
  return count;
}

/* A last argument that is a call passes all its results. Some functions add a count or a size to
 * theirs, and `expect` is often given such a call to check the first. */
static surplus_t judge_call(const token_t *name, int most) {
  if (!token_is(name + 1, "(") || count_arguments(name + 1) > most) return SURPLUS_WRITTEN;
  const token_t *last = token_partner(name + 1) - 1;
  const token_t *called = token_is(last, ") }") ? token_partner(last) - 1 : last - 1;
  return token_is(name, "expect") || token_is(called, "address assert gsub") ? SURPLUS_USUAL
                                                                             : SURPLUS_DOUBTFUL;
}

static surplus_t judge_surplus(lua_State *lua, int most) {
  lua_Debug call;
  lua_getstack(lua, 0, &call);
  lua_getinfo(lua, "n", &call);
  const token_t *at = source_line(lua, place_innermost(lua));
  at = call.name ? source_find_call(at, call.name) : NULL;
  surplus_t worst = at ? SURPLUS_USUAL : SURPLUS_DOUBTFUL;
  for (; at; at = source_find_call(at + 1, call.name)) {
    surplus_t surplus = judge_call(at, most + token_is(at - 1, "."));
    if (surplus < worst) worst = surplus;
  }
  return worst;
}

static void check_surplus(lua_State *lua, int first) {
  int most = (int)lua_tointeger(lua, lua_upvalueindex(MOST_ARGUMENTS));
  const char *signature = lua_tostring(lua, lua_upvalueindex(SIGNATURE));
  surplus_t surplus = judge_surplus(lua, most);
  if (surplus == SURPLUS_USUAL) return;
  buffer_t *text = script_text(lua);
  script_describe(lua, first, text);
  if (surplus == SURPLUS_DOUBTFUL) {
    script_warn(lua,
                "%s drops the surplus value %s; to pass only a call's first result, put the "
                "call in brackets",
                signature, buffer_text(text));
    return;
  }
  bool is_button = strncmp(signature, "run", 3) == 0 && lua_type(lua, first) == LUA_TSTRING &&
                   keys_button_named(lua_tostring(lua, first), &(problem_t){0}) >= 0;
  script_mistake(lua, "%s takes %s%.0d argument%s, so %s is one too many%s", signature,
                 most ? "only " : "no", most, PLURAL(most), buffer_text(text),
                 is_button ? "; press buttons first, with game:hold" : "");
}

static int call_checked(lua_State *lua) {
  int most = (int)lua_tointeger(lua, lua_upvalueindex(MOST_ON_STACK)), first = most + 1;
  /* A wrapper passes on nil for what it was not given. */
  while (first <= lua_gettop(lua) && lua_isnil(lua, first)) first++;
  if (first <= lua_gettop(lua)) check_surplus(lua, first);
  if (lua_gettop(lua) > most) lua_settop(lua, most);
  return lua_tocfunction(lua, lua_upvalueindex(FUNCTION))(lua);
}

void signatures_set(lua_State *lua, const luaL_Reg *call, bool is_method) {
  const char *parameters = call->name + strcspn(call->name, "(");
  lua_pushlstring(lua, call->name, (size_t)(parameters - call->name));
  lua_pushcfunction(lua, call->func);
  if (*parameters && !strstr(parameters, "...")) {
    int most = parameters[1] != ')';
    for (const char *at = parameters; *at; at++) most += *at == ',';
    lua_pushstring(lua, call->name);
    lua_pushinteger(lua, most);
    lua_pushinteger(lua, most + is_method);
    lua_pushcclosure(lua, call_checked, MOST_ON_STACK);
  }
  lua_rawset(lua, -3);
}

void script_register(lua_State *lua, const char *signature, lua_CFunction function) {
  lua_pushglobaltable(lua);
  signatures_set(lua, &(luaL_Reg){signature, function}, false);
  lua_pop(lua, 1);
}
