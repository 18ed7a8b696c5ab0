/* A scenario's table of options. It is read when the scenario runs, so a mistake in it costs only
 * that scenario. */
#include <strings.h>

#include "base/array.h"
#include "game/jig/saves.h"
#include "script/scenario/internal.h"
#include "script/views/views.h"

enum { MOST_TIME_LIMIT = 1000000000 };

static void check_names(lua_State *lua, int options) {
  const char *names[] = {[GAME_RESULT_OPTIONS] = "firmware",
                         "catches",
                         "skip",
                         "known_bug",
                         "vars",
                         "time_limit",
                         "step_limit"};
  option_key_t keys[GAME_RESULT_OPTIONS];
  for (size_t i = 0; i < GAME_RESULT_OPTIONS; i++) {
    keys[i] = game_option_key(&game_option_table[i]);
    names[i] = keys[i].text;
  }
  script_check_keys(lua, options, "option", names, COUNT_OF(names));
}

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
  lua_Integer count = script_push_keys(lua, -1);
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

void options_read_plan(lua_State *lua, const script_t *script, int options, verdict_plan_t *plan) {
  int top = lua_gettop(lua);
  check_names(lua, options);
  lua_Integer count = push_list(lua, options, "catches", "a list of games");
  if (count == 0 && lua_getfield(lua, options, "catches") != LUA_TNIL)
    script_warn(lua, "'catches' is empty, so no bug build is tried");
  for (lua_Integer i = 1; i <= count && !script->options->firmware; i++) {
    lua_rawgeti(lua, top + 1, i);
    if (!texts_add(&plan->catches, script_push_path(lua, -1))) script_error(lua, "out of memory");
    lua_pop(lua, 2);
  }
  plan->is_skipped = read_reason(lua, options, "skip", plan->reason);
  plan->is_known_bug = !plan->is_skipped && read_reason(lua, options, "known_bug", plan->reason);
  lua_settop(lua, top);
}

/* ---- The game ---- */

const char *options_push_declared_game(lua_State *lua) {
  lua_getfield(lua, LUA_REGISTRYINDEX, OPTIONS_KEY);
  const char *path = push_path_field(lua, lua_gettop(lua), "firmware");
  if (path || lua_getfield(lua, LUA_REGISTRYINDEX, FIRMWARE_KEY) == LUA_TNIL) return path;
  return lua_tostring(lua, -1);
}

static void open_game(lua_State *lua, const script_t *script) {
  scenario_t *scenario = scenario_of(lua);
  const char *path = script->options->firmware;
  if (scenario->is_bug_build) path = buffer_text(&scenario->record->firmware);
  if (!path) path = options_push_declared_game(lua);
  if (!path)
    cannot_run(lua, "no game to run: name one with firmware \"game.elf\" at the top of the file, "
                    "or with --firmware");
  if (!scenario->is_bug_build) buffer_printf(&scenario->record->firmware, "%s", path);
  problem_t problem;
  scenario->jig = scenario->first_jig = session_open_game(script->session, path, &problem);
  if (!scenario->jig) cannot_run(lua, problem.message);
}

/* Reads the forms that only a scenario has, and the command line cannot spell. Returns false if
 * the value, which is on top of the stack, is none of them. */
static bool read_own_form(lua_State *lua, const void *field, game_options_t *game) {
  static const char *const parts[] = {"data", "save"};
  int value = lua_gettop(lua), type = lua_type(lua, value);
  if (field == &game->eeprom && type == LUA_TNUMBER) {
    game->eeprom = lua_pushfstring(
        lua, "%I", script_check_integer(lua, value, "option 'eeprom'", 0, UINT8_MAX));
  } else if (field == &game->eeprom && type != LUA_TSTRING) {
    refuse(lua, "eeprom", "a file's name, a byte or \"random\"");
  } else if (field == &game->eeprom && strcasecmp(lua_tostring(lua, value), "random") == 0) {
    game->eeprom = "random";
  } else if (field == &game->eeprom) {
    const char *path = script_push_path(lua, value);
    game->eeprom = game_eeprom_is_file(path) ? path : lua_pushfstring(lua, "./%s", path);
  } else if (field == &game->flash && type == LUA_TTABLE) {
    script_check_keys(lua, value, "part of 'flash'", parts, COUNT_OF(parts));
    game->flash = push_path_field(lua, value, "data");
    game->flash_save = push_path_field(lua, value, "save");
  } else if (field == &game->types || (field == &game->work_while && type != LUA_TSTRING)) {
    *(const char **)field = NULL; /* These are read once the game has started. */
  } else {
    return false;
  }
  return true;
}

/* Texts stay on the stack. */
static void read_game_option(lua_State *lua, int options, const option_t *option,
                             game_options_t *game) {
  option_key_t key = game_option_key(option);
  void *field = option_field(option, game);
  if (lua_getfield(lua, options, key.text) == LUA_TNIL || read_own_form(lua, field, game)) return;
  problem_t problem;
  if (option->kind == OPTION_NUMBER) {
    *(uint64_t *)field = (uint64_t)script_integer_field(
        lua, options, key.text, 0, (lua_Integer)option->least, (lua_Integer)option->most);
  } else if (option->kind == OPTION_SET) {
    const char *wanted = lua_pushfstring(lua, "a list of kinds of %s", option->noun);
    for (lua_Integer i = 1, count = push_list(lua, options, key.text, wanted); i <= count; i++) {
      lua_rawgeti(lua, -1, i);
      script_check(lua, option_read(option, lua_tostring(lua, -1), game, &problem), &problem);
      lua_pop(lua, 1);
    }
  } else if (option->kind == OPTION_FLAG) {
    if (!lua_isboolean(lua, -1)) refuse(lua, key.text, "true or false");
    *(bool *)field = lua_toboolean(lua, -1);
  } else if (option->kind == OPTION_FILE) {
    *(const char **)field = push_path_field(lua, options, key.text);
  } else {
    if (lua_type(lua, -1) != LUA_TSTRING) refuse(lua, key.text, "a name");
    *(const char **)field = lua_tostring(lua, -1);
  }
}

static void declare_names(lua_State *lua, int options) {
  problem_t problem;
  for (lua_Integer i = 1, count = push_list(lua, options, "types", "a list of files"); i <= count;
       i++) {
    lua_rawgeti(lua, -1, i);
    if (!scope_add_types(scenario_scope(lua), script_push_path(lua, -1), &problem))
      cannot_run(lua, problem.message);
    lua_pop(lua, 2);
  }
  if (lua_getfield(lua, options, "vars") != LUA_TNIL) options_declare_vars(lua, lua_gettop(lua));
}

/* For a `work_while` that is a table. NULL if there is none. */
static const char *push_address_range(lua_State *lua, int options) {
  if (lua_getfield(lua, options, "work_while") == LUA_TNIL) return NULL;
  view_range_t range = view_check_range(lua, lua_gettop(lua));
  if (range.space != SPACE_DATA) script_error(lua, "option 'work_while' must be a variable in RAM");
  return lua_pushfstring(lua, "%d..%d", (int)range.address, (int)(range.address + range.size - 1));
}

/* `frame_end` and `work_while` may use the scenario's own names, which can be declared only in a
 * started game. So it is started without them. */
static game_options_t without_names(game_options_t game) {
  game.frame_end = game.work_while = NULL;
  return game;
}

static void apply_names(lua_State *lua, int options, const game_options_t *game) {
  jig_t *jig = scenario_of(lua)->jig;
  problem_t problem;
  declare_names(lua, options);
  if (game->frame_end && !jig_set_frame_end(jig, game->frame_end, &problem))
    script_error(lua, "option 'frame_end': %s", problem.message);
  const char *work_while = game->work_while ? game->work_while : push_address_range(lua, options);
  if (work_while && !jig_set_work_while(jig, work_while, &problem))
    script_error(lua, "option 'work_while': %s", problem.message);
}

static const script_options_t **defaults_of(lua_State *lua) {
  static const char key;
  return scenario_state(lua, &key, sizeof(script_options_t *));
}

void options_start_game(lua_State *lua, const script_t *script, int options) {
  scenario_t *scenario = scenario_of(lua);
  int top = lua_gettop(lua);
  luaL_checkstack(lua, 3 * LUA_MINSTACK, NULL);
  game_options_t game = script->options->game;
  for (size_t i = 0; i < GAME_RESULT_OPTIONS; i++) {
    read_game_option(lua, options, &game_option_table[i], &game);
    scenario->seed = scenario->record->seed = game.seed; /* Even if a later option is wrong. */
  }
  lua_Integer seconds =
      script_integer_field(lua, options, "time_limit", DEFAULT_TIME_LIMIT, 1, MOST_TIME_LIMIT);
  lua_Integer steps =
      script_integer_field(lua, options, "step_limit", DEFAULT_STEP_LIMIT, 1, LUA_MAXINTEGER);
  runtime_set_limits(lua, (uint64_t)steps, (uint64_t)seconds);
  open_game(lua, script);
  *defaults_of(lua) = script->options;
  buffer_t *packed = script_text(lua);
  game_options_transfer(&(message_t){.out = packed}, &game);
  if (packed->failed) script_error(lua, "out of memory");
  scenario->packed_options = lua_pushlstring(lua, packed->data, packed->size);
  luaL_ref(lua, LUA_REGISTRYINDEX); /* Keeps it to the end of the scenario. */

  problem_t problem;
  game_options_t nameless = without_names(game);
  if (!jig_start(scenario->jig, &nameless, &problem)) cannot_run(lua, problem.message);
  apply_names(lua, options, &game);
  lua_settop(lua, top);
}

void options_start_version(lua_State *lua, jig_t *jig, int options, bool is_own) {
  scenario_t *scenario = scenario_of(lua);
  luaL_checkstack(lua, 3 * LUA_MINSTACK, NULL);
  const script_options_t *defaults = *defaults_of(lua);
  game_options_t game = defaults->game;
  if (!is_own) game.flash = game.types = game.frame_end = game.work_while = NULL;
  for (size_t i = 0; i < GAME_RESULT_OPTIONS; i++)
    read_game_option(lua, options, &game_option_table[i], &game);

  problem_t problem;
  game_options_t nameless = without_names(game);
  if (!jig_start_after(jig, scenario->jig, &nameless, &problem)) cannot_run(lua, problem.message);
  /* Another version's lines are not those of the source, so only the scenario's own is covered. */
  if (is_own && !scenario->is_bug_build) jig_probes(jig)->coverage = defaults->coverage;
  run_record_warnings(scenario->jig, scenario->record);
  jig_detach(scenario->jig);
  scenario->jig = jig;
  scenario->packed_options = NULL;
  views_forget_game(lua);
  apply_names(lua, options, &game);
}
