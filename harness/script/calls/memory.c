/* The game's memory: variables, through view.h, and the EEPROM. */
#include "os/file.h"
#include "script/runtime/internal.h"

#define EEPROM_CLASS "EEPROM"

static int push_vars(lua_State *lua) {
  views_push_vars(lua, scenario_of(lua)->views);
  return 1;
}

static int peek(lua_State *lua) { return views_peek(lua, scenario_check_game(lua)->views); }
static int poke(lua_State *lua) { return views_poke(lua, scenario_check_game(lua)->views); }
static int cast(lua_State *lua) { return views_cast(lua, scenario_check_game(lua)->views); }
static int address(lua_State *lua) { return views_address(lua, scenario_check_game(lua)->views); }
static int copy(lua_State *lua) { return views_copy(lua, scenario_check_game(lua)->views); }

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
  rules_check_outside(lua);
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
  uint8_t bytes[EEPROM_BYTES];
  jig_read(scenario->jig, SPACE_EEPROM, 0, bytes, sizeof bytes);
  problem_t problem;
  return scenario_check_saved(lua, file_write(path, bytes, sizeof bytes, &problem), path, &problem);
}

static void define_class(lua_State *lua) {
  static const luaL_Reg metamethods[] = {
      {"__index", read_byte}, {"__newindex", write_byte}, {"__len", push_length}, {NULL, NULL}};
  class_define(lua, EEPROM_CLASS, metamethods);
}

static const luaL_Reg methods[] = {{"peek", peek}, {"poke", poke},
                                   {"cast", cast}, {"address", address},
                                   {"copy", copy}, {"save_eeprom", save_eeprom},
                                   {NULL, NULL}};
static const luaL_Reg fields[] = {{"vars", push_vars}, {"eeprom", push_eeprom}, {NULL, NULL}};

const script_module_t memory_module = {.methods = methods, .fields = fields, .open = define_class};
