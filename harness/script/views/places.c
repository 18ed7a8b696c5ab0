/* The ways in which a script can name a place in memory. */

#include "base/array.h"
#include "script/views/views.h"

const char *const view_space_keys[] = {
    [SPACE_DATA] = "ram", [SPACE_EEPROM] = "eeprom", [SPACE_FLASH] = "flash"};

static uint32_t check_address(lua_State *lua, int index, space_t space, uint32_t least) {
  static const char *const kinds[] = {[SPACE_DATA] = "an address",
                                      [SPACE_EEPROM] = "an EEPROM address",
                                      [SPACE_FLASH] = "a flash address"};
  return (uint32_t)script_check_integer(lua, index, kinds[space], least, space_size(space) - 1);
}

/* Pushes one end of { from, to }, which may also be spelt with those names. */
static int push_end(lua_State *lua, int range, lua_Integer position, const char *name) {
  if (lua_rawgeti(lua, range, position) == LUA_TNIL) lua_getfield(lua, range, name);
  return lua_gettop(lua);
}

/* { ram = address } or { ram = { from, to } }, and the like for the other spaces. */
static view_range_t check_table_place(lua_State *lua, int index) {
  int top = lua_gettop(lua);
  script_check_keys(lua, index, "memory", view_space_keys, COUNT_OF(view_space_keys));
  if (script_push_keys(lua, index) != 1)
    script_refuse(lua, index, "a place", "in one of ram, eeprom or flash");
  view_range_t range = {.size = 1};
  while (lua_getfield(lua, index, view_space_keys[range.space]) == LUA_TNIL &&
         range.space < SPACE_FLASH)
    range.space++;
  int value = lua_gettop(lua);
  bool is_range = lua_istable(lua, value);
  if (is_range && script_push_keys(lua, value) > 2)
    script_refuse(lua, value, "a range", "its two ends, as in { 0x100, 0x10F }");
  range.address =
      check_address(lua, is_range ? push_end(lua, value, 1, "from") : value, range.space, 0);
  if (is_range)
    range.size += check_address(lua, push_end(lua, value, 2, "to"), range.space, range.address) -
                  range.address;
  lua_settop(lua, top);
  return range;
}

view_range_t view_check_place(lua_State *lua, int index) {
  index = lua_absindex(lua, index);
  object_t object;
  problem_t problem;
  if (lua_type(lua, index) == LUA_TNUMBER)
    return (view_range_t){SPACE_DATA, check_address(lua, index, SPACE_DATA, 0), .size = 1};
  if (lua_istable(lua, index)) return check_table_place(lua, index);
  if (luaL_testudata(lua, index, VIEW_CLASS)) {
    object = view_target(lua, index);
  } else {
    const char *path = script_check_string(
        lua, index, "a place", "a view, a variable's name, or a table such as { ram = 0x100 }");
    script_check(lua, scope_locate(scenario_scope(lua), path, &object, &problem), &problem);
  }
  return (view_range_t){object.space, object.address,    object_size(&object),
                        object.type,  object.bit_offset, object.bit_size};
}

view_range_t view_check_range(lua_State *lua, int index) {
  /* `game.vars.lives` has already become its value, which must not pass for an address. */
  if (lua_type(lua, index) == LUA_TNUMBER || lua_isboolean(lua, index))
    script_refuse(lua, index, "the target",
                  "a variable's name in quotes, such as \"hero.lives\", a struct or array from "
                  "game.vars, or { ram = { from, to } }");
  view_range_t range = view_check_place(lua, index);
  if (range.size == 0)
    script_error(lua, "the target has no known size; give { ram = { from, to } }");
  return range;
}
