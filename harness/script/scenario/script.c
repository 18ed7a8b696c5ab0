/* Opens a scenario file: runs its top level, where `firmware` and `scenario` declare things. */
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "script/sandbox/sandbox.h"
#include "script/scenario/internal.h"

static void check_top_level(lua_State *lua, const char *call) {
  if (scenario_is_running(lua))
    script_error(lua, "'%s' belongs at the top level of the file, not inside a scenario", call);
}

static int declare_firmware(lua_State *lua) {
  check_top_level(lua, "firmware");
  script_push_path(lua, 1);
  lua_setfield(lua, LUA_REGISTRYINDEX, FIRMWARE_KEY);
  return 0;
}

/* A loop may fill one table again for each scenario that it declares. */
static void push_copy(lua_State *lua, int index, int depth) {
  if (!lua_istable(lua, index) || depth == 0) {
    lua_pushvalue(lua, index);
    return;
  }
  luaL_checkstack(lua, 5, NULL);
  lua_newtable(lua);
  int copy = lua_gettop(lua);
  for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
    lua_pushvalue(lua, -2);
    push_copy(lua, copy + 2, depth - 1);
    lua_rawset(lua, copy);
  }
}

static void add_entry(lua_State *lua, script_t *script, const char *name) {
  script_entry_t *entry =
      array_add(&script->entries, &script->count, &script->capacity, NULL, sizeof *entry);
  if (entry) *entry = (script_entry_t){strdup(name), place_script_line(lua)};
  if (!entry || !entry->name) script_error(lua, "out of memory");
}

static int declare_scenario(lua_State *lua) {
  enum { NAME = 1, OPTIONS, BODY };
  script_t *script = lua_touserdata(lua, lua_upvalueindex(1));
  check_top_level(lua, "scenario");
  if (lua_gettop(lua) == 2) {
    lua_pushnil(lua);
    lua_insert(lua, OPTIONS);
  }
  if (lua_gettop(lua) != BODY || lua_type(lua, NAME) != LUA_TSTRING || !lua_isfunction(lua, BODY) ||
      !(lua_isnil(lua, OPTIONS) || lua_istable(lua, OPTIONS)))
    script_error(lua, "a scenario is written scenario(\"name\", function(game) ... end), with any "
                      "table of options before the function");
  if (lua_rawlen(lua, NAME) == 0) script_error(lua, "a scenario needs a name");

  if (luaL_getmetafield(lua, OPTIONS, "__index") != LUA_TNIL)
    script_warn(lua, "options that the table has only through its metatable are not used");

  lua_getfield(lua, LUA_REGISTRYINDEX, DECLARATIONS_KEY);
  lua_createtable(lua, 0, 3);
  lua_pushvalue(lua, BODY);
  lua_setfield(lua, -2, "body");
  push_copy(lua, OPTIONS, 3);
  lua_setfield(lua, -2, "options");
  lua_getfield(lua, LUA_REGISTRYINDEX, FIRMWARE_KEY);
  lua_setfield(lua, -2, "firmware");
  lua_rawseti(lua, -2, (lua_Integer)script->count + 1);
  add_entry(lua, script, lua_tostring(lua, NAME));
  return 0;
}

static int run_top_level(lua_State *lua) {
  script_t *script = lua_touserdata(lua, 1);
  sandbox_open(lua);
  sandbox_seed(lua, script_seed(lua));
  modules_open(lua);
  script_register(lua, "firmware(path)", declare_firmware);
  lua_pushlightuserdata(lua, script);
  lua_pushcclosure(lua, declare_scenario, 1);
  lua_setglobal(lua, "scenario");
  lua_newtable(lua);
  lua_setfield(lua, LUA_REGISTRYINDEX, DECLARATIONS_KEY);

  sandbox_push_file(lua, script->path);
  lua_call(lua, 0, 0);
  return 0;
}

static bool explain_failure(const script_t *script, const result_run_t *record,
                            problem_t *problem) {
  const char *message = buffer_text(&record->message);
  if (record->line)
    return problem_set(problem, "%s:%llu: %s", buffer_text(&record->file),
                       (unsigned long long)record->line, message);
  if (strstr(message, script->path) == message) return problem_set(problem, "%s", message);
  return problem_set(problem, "%s: %s", script->path, message);
}

static bool load(script_t *script, problem_t *problem) {
  result_run_t record = {0};
  runtime_execute(script->runtime, NULL, run_top_level, script, &record);
  bool loaded = record.status == RESULT_PASSED || explain_failure(script, &record, problem);
  script->opening_output = record.output;
  record.output = (buffer_t){0};
  result_run_free(&record);
  return loaded &&
         (runtime_mark(script->runtime) || problem_set(problem, "%s: out of memory", script->path));
}

script_t *script_open(script_session_t *session, const char *path, problem_t *problem) {
  const script_options_t *options = &session->options;
  script_t *script = malloc(sizeof *script);
  if (script) *script = (script_t){session, options, .path = strdup(path)};
  if (script && script->path)
    script->runtime = runtime_open(&(runtime_setup_t){script->path,
                                                      options->game.seed,
                                                      {options->on_progress, options->context},
                                                      options->on_path});
  if (script && script->runtime ? load(script, problem)
                                : problem_set(problem, "%s: out of memory", path))
    return script;
  script_close(script);
  return NULL;
}

void script_close(script_t *script) {
  if (!script) return;
  runtime_close(script->runtime);
  for (size_t i = 0; i < script->count; i++) free((char *)script->entries[i].name);
  free(script->entries);
  buffer_free(&script->opening_output);
  free(script->path);
  free(script);
}

size_t script_count(const script_t *script) { return script->count; }

script_entry_t script_entry(const script_t *script, size_t index) { return script->entries[index]; }
