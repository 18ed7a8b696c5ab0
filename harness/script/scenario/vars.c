/* The `vars` option: names for places in the memory of a game that has no symbols. */
#include <string.h>

#include "base/array.h"
#include "script/scenario/internal.h"
#include "script/views/views.h"

/* Takes a name and its entry. */
static int declare(lua_State *lua) {
  enum { NAME = 1, ENTRY, AT, TYPE };
  static const char *const keys[] = {"at", "type"};
  const char *name = lua_tostring(lua, NAME);
  if (strpbrk(name, ".[-") || !*name)
    script_error(lua, "a name cannot be empty or hold '.', '[' or '-'");
  if (!lua_istable(lua, ENTRY))
    script_refuse(lua, ENTRY, "it", "a table such as { at = 0x2F1, type = \"i16\" }");
  script_check_keys(lua, ENTRY, "key", keys, COUNT_OF(keys));
  lua_settop(lua, ENTRY);
  if (lua_getfield(lua, ENTRY, "at") == LUA_TNIL)
    script_error(lua, "it needs an address, as in { at = 0x2F1 }");
  bool has_type = lua_getfield(lua, ENTRY, "type") != LUA_TNIL;
  const char *type =
      has_type ? script_check_string(lua, TYPE, "'type'", "a name such as \"i16\"") : "u8";
  view_range_t place = view_check_place(lua, AT);
  problem_t problem;
  script_check(lua,
               scope_declare(scenario_scope(lua), name, place.space, place.address, type, &problem),
               &problem);
  return 0;
}

void options_declare_vars(lua_State *lua, int vars) {
  if (!lua_istable(lua, vars))
    script_refuse(lua, vars, "option 'vars'", "a table such as { x = { at = 0x2F1 } }");
  for (lua_Integer i = 1, count = script_push_keys(lua, vars); i <= count; i++) {
    lua_pushcfunction(lua, declare);
    lua_rawgeti(lua, -2, i);
    const char *name = script_check_string(lua, -1, "a key of option 'vars'", "a name");
    lua_pushvalue(lua, -1);
    lua_rawget(lua, vars);
    if (lua_pcall(lua, 2, 0, 0) == LUA_OK) continue;
    place_t place = {0};
    script_error(lua, "option 'vars', '%s': %s", name,
                 place_from_message(lua, lua_tostring(lua, -1), &place));
  }
  lua_pop(lua, 1);
}
