/* `game:reset`, which may also start another version of the game on the present saves. */
#include <string.h>

#include "base/array.h"
#include "os/file.h"
#include "script/calls/shared.h"
#include "script/scenario/internal.h"

/* The games that the scenario has started. They stay open, since measurements replay them. */
#define VERSIONS_KEY "ardujig.versions"

enum { GIVEN = 2, STEPS_PER_RESET = 1000, MOST_VERSIONS = 64 };

static void close_version(void *jig) { jig_close(*(jig_t **)jig); }

static const resource_kind_t VERSION = {"version", sizeof(jig_t *), close_version};

static jig_t *open_version(lua_State *lua, const char *path) {
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, VERSIONS_KEY);
  lua_Integer count = luaL_len(lua, -1);
  if (count == MOST_VERSIONS)
    script_error(lua, "a scenario can change its firmware at most %d times", MOST_VERSIONS);
  jig_t **jig = resource_push(lua, &VERSION);
  lua_rawseti(lua, -2, count + 1);
  problem_t problem;
  *jig = jig_open(path, &(game_options_t){.engine = jig_engine(scenario_of(lua)->jig)}, &problem);
  if (!*jig) script_end(lua, RESULT_CANNOT_RUN, (place_t){0}, problem.message);
  return *jig;
}

static void copy_fields(lua_State *lua, int from, int to) {
  for (lua_pushnil(lua); lua_next(lua, from);) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, to);
  }
}

/* Names and FX data belong to one build, so only the scenario's own game has them again. */
static int push_options(lua_State *lua, bool is_own) {
  static const char *const of_build[] = {"flash", "types", "vars", "frame_end", "work_while"};
  lua_getfield(lua, LUA_REGISTRYINDEX, OPTIONS_KEY);
  lua_newtable(lua);
  int options = lua_gettop(lua);
  copy_fields(lua, options - 1, options);
  for (size_t i = 0; !is_own && i < COUNT_OF(of_build); i++) {
    lua_pushnil(lua);
    lua_setfield(lua, options, of_build[i]);
  }
  copy_fields(lua, GIVEN, options);
  return options;
}

static const char *check_options(lua_State *lua) {
  static const char *const names[] = {"firmware", "flash",     "types",
                                      "vars",     "frame_end", "work_while"};
  script_check_keys(lua, GIVEN, "option", names, COUNT_OF(names));
  if (lua_getfield(lua, GIVEN, "flash") == LUA_TTABLE)
    script_refuse(lua, -1, "option 'flash'", "the file of FX data; the save is the game's own");
  lua_getfield(lua, GIVEN, "firmware");
  script_check_string(lua, -1, "option 'firmware'", "a file's name");
  return script_push_path(lua, -1);
}

static void change_firmware(lua_State *lua) {
  scenario_t *scenario = scenario_of(lua);
  const char *path = check_options(lua);
  if (scenario->open_bodies)
    script_error(lua, "the firmware cannot be changed inside game:measure, game:writes or "
                      "game:record_sound");
  /* A bug build, or --firmware, stands in for the scenario's own game here too. */
  const char *declared = options_push_declared_game(lua);
  bool is_own = declared && strcmp(path_resolve(path).text, path_resolve(declared).text) == 0;
  jig_t *jig = open_version(lua, is_own ? jig_path(scenario->first_jig) : path);
  options_start_version(lua, jig, push_options(lua, is_own), is_own);
}

static int reset(lua_State *lua) {
  jig_t *jig = scenario_check_driver(lua)->jig;
  stopping_check(lua, true);
  scenario_of(lua)->moves++;
  script_spend(lua, STEPS_PER_RESET);
  if (lua_isnone(lua, GIVEN))
    jig_reset(jig);
  else
    change_firmware(lua);
  return 0;
}

static const luaL_Reg methods[] = {{"reset(options)", reset}, {NULL, NULL}};

const script_module_t reset_module = {.methods = methods};
