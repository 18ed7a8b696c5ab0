/* A scenario's table of options. It is read when the scenario runs, so a mistake in it costs only
 * that scenario. */
#include <strings.h>

#include "base/array.h"
#include "script/runtime/internal.h"

enum { MOST_TIME_LIMIT = 1000000000 };

static const char *const OPTION_NAMES[] = {
    "firmware",  "seed",  "flash", "eeprom",    "types",      "catches",    "skip",
    "known_bug", "allow", "vars",  "frame_end", "work_while", "time_limit", "step_limit"};

static _Noreturn void refuse(lua_State *lua, const char *name, const char *wanted) {
  script_refuse(lua, -2, lua_pushfstring(lua, "option '%s'", name), wanted);
}

static _Noreturn void cannot_run(lua_State *lua, const char *message) {
  script_end(lua, RESULT_CANNOT_RUN, (place_t){0}, message);
}

/* Pushes the option, which may be left out, one string or a list, as a list. Returns its length. */
static lua_Integer push_list(lua_State *lua, int options, const char *name, const char *wanted) {
  if (lua_getfield(lua, options, name) != LUA_TTABLE) {
    lua_newtable(lua);
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, 1);
  }
  lua_Integer count = order_push_keys(lua, -1);
  lua_pop(lua, 1);
  for (lua_Integer i = 1; i <= count; i++) {
    int type = lua_rawgeti(lua, -1, i);
    if (type == LUA_TNIL) lua_pop(lua, 1);
    if (type != LUA_TSTRING) refuse(lua, name, wanted);
    lua_pop(lua, 1);
  }
  return count;
}

/* Leaves the path on the stack. NULL if the field is nil. */
static const char *push_path_field(lua_State *lua, int table, const char *name) {
  int type = lua_getfield(lua, table, name);
  if (type != LUA_TNIL && type != LUA_TSTRING) refuse(lua, name, "a file's name");
  return type == LUA_TNIL ? NULL : script_push_path(lua, -1);
}

/* ---- The plan ---- */

static bool read_reason(lua_State *lua, int options, const char *name, buffer_t *reason) {
  int type = lua_getfield(lua, options, name);
  if (type == LUA_TSTRING)
    buffer_printf(reason, "%s", lua_tostring(lua, -1));
  else if (type != LUA_TNIL && type != LUA_TBOOLEAN)
    refuse(lua, name, "a reason");
  return lua_toboolean(lua, -1);
}

void options_read_plan(lua_State *lua, int options, plan_t *plan) {
  int top = lua_gettop(lua);
  script_check_keys(lua, options, "option", OPTION_NAMES, COUNT_OF(OPTION_NAMES));
  lua_Integer count = push_list(lua, options, "catches", "a list of games");
  for (lua_Integer i = 1; i <= count && !scenario_of(lua)->options->firmware; i++) {
    lua_rawgeti(lua, top + 1, i);
    const char *path = script_push_path(lua, -1);
    buffer_t *copy = result_add_text(&plan->catches);
    if (!copy) script_error(lua, "out of memory");
    buffer_printf(copy, "%s", path);
    lua_pop(lua, 2);
  }
  plan->is_skipped = read_reason(lua, options, "skip", plan->reason);
  plan->is_known_bug = !plan->is_skipped && read_reason(lua, options, "known_bug", plan->reason);
  lua_settop(lua, top);
}

/* ---- The game ---- */

static void open_game(lua_State *lua, int options, scenario_t *scenario) {
  const char *path = scenario->options->firmware;
  if (scenario->is_bug_build) path = buffer_text(&scenario->record->firmware);
  if (!path) path = push_path_field(lua, options, "firmware");
  if (!path && lua_getfield(lua, LUA_REGISTRYINDEX, FIRMWARE_KEY) != LUA_TNIL)
    path = lua_tostring(lua, -1);
  if (!path)
    cannot_run(lua, "no game to run: name one with firmware \"game.elf\" at the top of the file, "
                    "or with --firmware");
  if (!scenario->is_bug_build) buffer_printf(&scenario->record->firmware, "%s", path);
  problem_t problem;
  scenario->jig = session_open_game(script_of(lua)->session, path, &problem);
  if (!scenario->jig) cannot_run(lua, problem.message);
}

static void read_allow(lua_State *lua, int options, jig_setup_t *setup) {
  lua_Integer count = push_list(lua, options, "allow", "a list of kinds of fault");
  for (lua_Integer i = 1; i <= count; i++) {
    problem_t problem;
    lua_rawgeti(lua, -1, i);
    if (!fault_set_add(&setup->allowed, lua_tostring(lua, -1), &problem))
      script_error(lua, "%s", problem.message);
    lua_pop(lua, 1);
  }
}

static void read_eeprom(lua_State *lua, int options, jig_setup_t *setup) {
  int type = lua_getfield(lua, options, "eeprom");
  if (type == LUA_TNUMBER) {
    setup->eeprom = JIG_EEPROM_FILL;
    setup->eeprom_fill = (uint8_t)script_check_integer(lua, -1, "option 'eeprom'", 0, UINT8_MAX);
  } else if (type == LUA_TSTRING && strcasecmp(lua_tostring(lua, -1), "random") == 0) {
    setup->eeprom = JIG_EEPROM_RANDOM;
  } else if (type == LUA_TSTRING) {
    setup->eeprom = JIG_EEPROM_FILE;
    setup->eeprom_path = script_push_path(lua, -1);
  } else if (type != LUA_TNIL) {
    refuse(lua, "eeprom", "a file's name, a byte or \"random\"");
  }
}

static void read_flash(lua_State *lua, int options, jig_setup_t *setup) {
  static const char *const parts[] = {"data", "save"};
  if (lua_getfield(lua, options, "flash") != LUA_TTABLE) {
    setup->fx_data_path = push_path_field(lua, options, "flash");
    return;
  }
  int table = lua_gettop(lua);
  script_check_keys(lua, table, "part of 'flash'", parts, COUNT_OF(parts));
  setup->fx_data_path = push_path_field(lua, table, "data");
  setup->fx_save_path = push_path_field(lua, table, "save");
}

static int add_types(lua_State *lua) {
  views_add_types(lua, scenario_of(lua)->views, lua_tostring(lua, 1));
  return 0;
}

static void read_names(lua_State *lua, int options, scenario_t *scenario) {
  scenario->views = views_open(lua, scenario->jig);
  lua_Integer count = push_list(lua, options, "types", "a list of files");
  for (lua_Integer i = 1; i <= count; i++) {
    lua_rawgeti(lua, -1, i);
    lua_pushcfunction(lua, add_types);
    script_push_path(lua, -2);
    if (lua_pcall(lua, 1, 0, 0) != LUA_OK) cannot_run(lua, lua_tostring(lua, -1));
    lua_pop(lua, 1);
  }
  if (lua_getfield(lua, options, "vars") != LUA_TNIL)
    views_declare(lua, scenario->views, lua_gettop(lua));
}

static void start(lua_State *lua, jig_t *jig, const jig_setup_t *setup) {
  problem_t problem;
  if (!jig_start(jig, setup, &problem)) cannot_run(lua, problem.message);
}

static void read_frame_end(lua_State *lua, int options, jig_setup_t *setup) {
  int type = lua_getfield(lua, options, "frame_end");
  if (type == LUA_TNIL) return;
  if (type != LUA_TSTRING) refuse(lua, "frame_end", "a function's name");
  problem_t problem;
  if (!symbols_function_address(scenario_symbols(lua), lua_tostring(lua, -1), &setup->frame_end,
                                &problem))
    script_error(lua, "option 'frame_end': %s", problem.message);
}

static void read_work_while(lua_State *lua, int options, scenario_t *scenario, jig_setup_t *setup) {
  if (lua_getfield(lua, options, "work_while") == LUA_TNIL) return;
  start(lua, scenario->jig, setup); /* The path may read a pointer: not the last scenario's. */
  view_range_t range = views_check_range(lua, scenario->views, lua_gettop(lua));
  if (range.space != SPACE_DATA) script_error(lua, "option 'work_while' must be a variable in RAM");
  setup->work_while.address = (uint16_t)range.address;
  setup->work_while.size = (uint16_t)range.size;
}

static void read_limits(lua_State *lua, int options) {
  lua_Integer seconds =
      script_integer_field(lua, options, "time_limit", DEFAULT_TIME_LIMIT, 1, MOST_TIME_LIMIT);
  run_of(lua)->time.limit = (uint64_t)seconds * CYCLES_PER_SECOND;
  script_of(lua)->step_limit = (uint64_t)script_integer_field(
      lua, options, "step_limit", DEFAULT_STEP_LIMIT, 1, LUA_MAXINTEGER);
}

void options_start_game(lua_State *lua, int options) {
  scenario_t *scenario = scenario_of(lua);
  int top = lua_gettop(lua);
  luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL); /* The setup's paths stay there until the start. */
  scenario->seed = scenario->record->seed = (uint64_t)script_integer_field(
      lua, options, "seed", (lua_Integer)scenario->options->seed, 0, LUA_MAXINTEGER);
  jig_setup_t setup = {.seed = scenario->seed, .allowed = scenario->options->allowed};
  read_limits(lua, options);
  read_allow(lua, options, &setup);
  read_eeprom(lua, options, &setup);
  read_flash(lua, options, &setup);
  open_game(lua, options, scenario);
  read_names(lua, options, scenario);
  read_frame_end(lua, options, &setup);
  read_work_while(lua, options, scenario, &setup);
  start(lua, scenario->jig, &setup);
  lua_settop(lua, top);
}
