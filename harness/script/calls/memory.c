/* The game's memory: `game.vars`, the methods that take a place, and the EEPROM. */
#include <stdio.h>

#include "script/views/readings.h"
#include "script/views/suspects.h"
#include "script/views/uses.h"

#define EEPROM_CLASS "EEPROM"

static int push_vars(lua_State *lua) {
  view_push_root(lua);
  return 1;
}

/* `game.vars.lives` has already become its value, which must not pass for an address. Returns the
 * variable's path if that is what argument 2 is. */
static const char *value_given_as_place(lua_State *lua) {
  if (lua_type(lua, 2) != LUA_TNUMBER) return NULL;
  uses_push_source(lua, 2);
  bool is_value = !lua_isnil(lua, -1) &&
                  uses_is_argument(lua, -1, place_innermost(lua), "address cast peek poke");
  const char *path = is_value ? view_path(lua, -1) : NULL;
  lua_pop(lua, 1);
  return path;
}

/* The bytes at argument 2, as the type that `type_index` names. */
static object_t check_typed_place(lua_State *lua, int type_index) {
  view_range_t place = view_check_place(lua, 2);
  const char *path = place.address < RAM_START ? value_given_as_place(lua) : NULL;
  if (path)
    script_warn(lua, "the value of %s is taken for an address; name the variable as \"%s\"", path,
                path);
  const char *name = script_check_string(lua, type_index, "the type", "a name such as \"i16\"");
  problem_t problem;
  object_t object = {place.space, place.address,
                     scope_find_type(scenario_scope(lua), name, &problem), 0, 0};
  script_check(lua, object.type && object_check(&object, &problem), &problem);
  return object;
}

static object_t check_scalar_place(lua_State *lua, int type_index) {
  if (lua_isnoneornil(lua, type_index)) {
    lua_settop(lua, type_index - 1);
    lua_pushliteral(lua, "u8");
  }
  object_t scalar = check_typed_place(lua, type_index);
  if (!type_is_scalar(scalar.type))
    script_error(lua, "%s is not a single number; use game:cast", scalar.type->name);
  return scalar;
}

static int peek(lua_State *lua) {
  scenario_check_game(lua);
  object_t scalar = check_scalar_place(lua, 3);
  uint8_t bytes[SCALAR_MOST_BYTES];
  view_read_bytes(lua, &scalar, bytes);
  readings_note(lua, &scalar, NULL);
  suspects_note_reading(lua, &scalar);
  view_push_scalar(lua, &scalar, bytes);
  return 1;
}

static int poke(lua_State *lua) {
  scenario_check_game(lua);
  object_t scalar = check_scalar_place(lua, 4);
  view_write(lua, &scalar, 3, "poke");
  return 0;
}

static int cast(lua_State *lua) {
  scenario_check_game(lua);
  object_t object = check_typed_place(lua, 3);
  if (lua_type(lua, 2) == LUA_TSTRING) {
    lua_pushvalue(lua, 2);
  } else if (lua_isuserdata(lua, 2)) {
    lua_pushstring(lua, view_path(lua, 2));
  } else {
    char name[sizeof "0x00000000"];
    snprintf(name, sizeof name, "0x%04X", object.address);
    lua_pushstring(lua, name);
  }
  view_push(lua, &object);
  view_to_value(lua);
  return 1;
}

static int address(lua_State *lua) {
  scenario_check_game(lua);
  bool is_address = lua_type(lua, 2) == LUA_TNUMBER && !value_given_as_place(lua);
  view_range_t range = (is_address ? view_check_place : view_check_range)(lua, 2);
  lua_pushinteger(lua, range.address);
  lua_pushinteger(lua, range.size);
  lua_pushstring(lua, view_space_keys[range.space]);
  return 3;
}

static int copy(lua_State *lua) {
  scenario_check_game(lua);
  object_t object;
  problem_t problem;
  const char *path;
  if (luaL_testudata(lua, 2, VIEW_CLASS)) {
    object = view_target(lua, 2);
    path = view_path(lua, 2);
  } else {
    path = script_check_string(lua, 2, "what is copied",
                               "a struct or array from game.vars, or a variable's name");
    script_check(lua, scope_find(scenario_scope(lua), path, &object, &problem), &problem);
  }
  view_push_copy(lua, &object, path);
  return 1;
}

/* ---- The EEPROM ---- */

static uint32_t check_address(lua_State *lua) {
  return (uint32_t)script_check_integer(lua, 2, "an EEPROM address", 0, EEPROM_BYTES - 1);
}

static int read_byte(lua_State *lua) {
  uint8_t byte;
  jig_read(scenario_of(lua)->jig, SPACE_EEPROM, check_address(lua), &byte, 1);
  lua_pushinteger(lua, byte);
  return 1;
}

static int write_byte(lua_State *lua) {
  scenario_check_may_drive(lua);
  uint8_t byte = (uint8_t)script_check_integer(lua, 3, "an EEPROM byte", 0, UINT8_MAX);
  jig_write(scenario_of(lua)->jig, SPACE_EEPROM, check_address(lua), &byte, 1);
  return 0;
}

static int push_length(lua_State *lua) {
  lua_pushinteger(lua, EEPROM_BYTES);
  return 1;
}

static int push_eeprom(lua_State *lua) {
  lua_newuserdatauv(lua, 1, 0);
  luaL_setmetatable(lua, EEPROM_CLASS);
  return 1;
}

static int save_eeprom(lua_State *lua) {
  const scenario_t *scenario = scenario_check_game(lua);
  const char *path = script_push_path(lua, 2);
  if (scenario->is_bug_build) return 0;
  problem_t problem;
  return scenario_check_saved(lua, jig_save_eeprom(scenario->jig, path, &problem), path, &problem);
}

static void define_classes(lua_State *lua) {
  static const luaL_Reg metamethods[] = {
      {"__index", read_byte}, {"__newindex", write_byte}, {"__len", push_length}, {NULL, NULL}};
  class_define(lua, EEPROM_CLASS, metamethods, NULL, NULL);
  view_define_class(lua);
}

static const luaL_Reg methods[] = {{"peek(place, type)", peek},
                                   {"poke(place, value, type)", poke},
                                   {"cast(place, type)", cast},
                                   {"address(place)", address},
                                   {"copy(place)", copy},
                                   {"save_eeprom(path)", save_eeprom},
                                   {NULL, NULL}};
static const luaL_Reg fields[] = {{"vars", push_vars}, {"eeprom", push_eeprom}, {NULL, NULL}};

const script_module_t memory_module = {
    .methods = methods, .fields = fields, .open = define_classes};
