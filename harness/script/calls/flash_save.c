/* The game's save in the FX flash: `game.flash_save` and `game:save_flash`. */
#include "game/jig/saves.h"
#include "script/calls/shared.h"

#define FLASH_SAVE_CLASS "FX save"

static int read_byte(lua_State *lua) {
  const jig_t *jig = scenario_of(lua)->jig;
  fx_save_t save = jig_find_fx_save(jig);
  if (save.size == 0) script_error(lua, "the game has no FX save");
  lua_Integer at = script_check_integer(lua, 2, "an address in the FX save", 0, save.size - 1);
  lua_pushinteger(lua, jig_read_fx(jig, save.address + (uint32_t)at));
  return 1;
}

static int refuse_write(lua_State *lua) {
  script_error(lua, "the FX save cannot be assigned to; start from a file, with 'flash_save'");
}

static int push_length(lua_State *lua) {
  lua_pushinteger(lua, jig_find_fx_save(scenario_of(lua)->jig).size);
  return 1;
}

static int push_flash_save(lua_State *lua) {
  lua_newuserdatauv(lua, 1, 0);
  luaL_setmetatable(lua, FLASH_SAVE_CLASS);
  return 1;
}

static int save_flash(lua_State *lua) {
  const scenario_t *scenario = scenario_check_game(lua);
  const char *path = script_push_path(lua, 2);
  if (scenario->is_bug_build) return 0;
  problem_t problem;
  return scenario_check_saved(lua, jig_save_flash(scenario->jig, path, &problem), path, &problem);
}

static void define_class(lua_State *lua) {
  static const luaL_Reg metamethods[] = {
      {"__index", read_byte}, {"__newindex", refuse_write}, {"__len", push_length}, {NULL, NULL}};
  class_define(lua, FLASH_SAVE_CLASS, metamethods, NULL, NULL);
}

static const luaL_Reg methods[] = {{"save_flash(path)", save_flash}, {NULL, NULL}};
static const luaL_Reg fields[] = {{"flash_save", push_flash_save}, {NULL, NULL}};

const script_module_t flash_save_module = {
    .methods = methods, .fields = fields, .open = define_class};
