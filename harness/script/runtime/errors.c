/* How a run ends badly. A failure is written to the record before it is raised, and from then on
 * every Lua instruction raises again, so neither pcall nor a coroutine can outlive it. An ordinary
 * error counts only if it reaches the top. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "script/runtime/internal.h"

static void record_helper(lua_State *lua, place_t place) {
  const runtime_t *runtime = runtime_of(lua);
  if (!place.file || strcmp(place.file, runtime->setup.path) == 0) place = place_innermost(lua);
  if (!place.file || strcmp(place.file, runtime->setup.path) == 0) return;
  buffer_printf(&runtime->record->helper, "%s", place.file);
  runtime->record->helper_line = (uint64_t)place.line;
}

static void record_ending(lua_State *lua, result_status_t status, place_t place,
                          const char *message) {
  runtime_t *runtime = runtime_of(lua);
  result_run_t *record = runtime->record;
  record_helper(lua, place);
  /* A failure belongs to the scenario, even if a helper found it; an error to the line at fault. */
  if (status == RESULT_FAILED && !place.file && place_script_line(lua))
    place = (place_t){runtime->setup.path, place_script_line(lua)};
  if (!place.file) place = place_innermost(lua);
  if (!place.file) place = place_of_scenario(lua);

  runtime->has_ended = true;
  record->status = status;
  record->line = (uint64_t)place.line;
  buffer_printf(&record->file, "%s", place.file);
  buffer_printf(&record->message, "%s", message);
  place_describe_callers(lua, place, &record->message);
}

void script_check_alive(lua_State *lua) {
  runtime_t *runtime = runtime_of(lua);
  if (!runtime->has_ended) return;
  limits_watch(lua);
  limits_watch(runtime->thread);
  lua_pushliteral(lua, "the scenario has ended");
  lua_error(lua);
}

void script_end(lua_State *lua, result_status_t status, place_t place, const char *message) {
  script_check_alive(lua);
  record_ending(lua, status, place, message);
  script_check_alive(lua);
  __builtin_unreachable();
}

bool script_has_ended(lua_State *lua) { return runtime_of(lua)->has_ended; }
bool scenario_has_failed(lua_State *lua) { return runtime_of(lua)->is_catch; }

void scenario_forget_failure(lua_State *lua) {
  runtime_t *runtime = runtime_of(lua);
  runtime->running.check_has_raised = false;
  if (!runtime->is_catch) lua_error(lua);
  lua_pop(lua, 1);
  result_run_t *record = runtime->record;
  runtime->has_ended = runtime->is_catch = false;
  record->status = RESULT_PASSED;
  record->line = 0;
  buffer_free(&record->file);
  buffer_free(&record->message);
  free(record->golden);
  record->golden = NULL;
  limits_watch(lua);
  limits_watch(runtime->thread);
}

void scenario_fail_at(lua_State *lua, place_t place, const char *message) {
  script_check_alive(lua);
  runtime_of(lua)->is_catch = true;
  script_end(lua, RESULT_FAILED, place, message);
}

void scenario_fail(lua_State *lua, const char *format, ...) {
  char message[LONGEST_MESSAGE];
  FORMAT_INTO(message, format);
  scenario_fail_at(lua, (place_t){0}, message);
}

void scenario_fail_uncaught(lua_State *lua, const char *format, ...) {
  char message[LONGEST_MESSAGE];
  FORMAT_INTO(message, format);
  script_end(lua, scenario_of(lua)->is_bug_build ? RESULT_ERROR : RESULT_FAILED, (place_t){0},
             message);
}

void script_error(lua_State *lua, const char *format, ...) {
  char message[LONGEST_MESSAGE];
  FORMAT_INTO(message, format);
  script_set_raised(lua, RAISED_BY_A_CALL);
  luaL_error(lua, "%s", message);
  __builtin_unreachable();
}

void script_mistake(lua_State *lua, const char *format, ...) {
  char message[LONGEST_MESSAGE];
  FORMAT_INTO(message, format);
  script_set_raised(lua, RAISED_FOR_MISTAKE);
  luaL_error(lua, "%s", message);
  __builtin_unreachable();
}

void script_set_raised(lua_State *lua, raised_t raised) { running_of(lua)->raised = raised; }

raised_t script_take_raised(lua_State *lua) {
  raised_t raised = running_of(lua)->raised;
  script_set_raised(lua, RAISED_BY_A_CALL);
  return raised;
}

/* ---- Errors that reach the top ---- */

/* Lua says only that a misspelt global is nil. */
static void explain_global(lua_State *lua, const char *message, buffer_t *text) {
  char name[64];
  const char *mention = strstr(message, "a nil value (global '");
  if (!mention || sscanf(mention, "a nil value (global '%63[^']", name) != 1) return;
  problem_t hint = {""};
  if (strcmp(name, "os") == 0 || strcmp(name, "debug") == 0)
    problem_set(&hint, "; scripts have no '%s', so that every run is the same", name);
  else if (strcmp(name, "game") == 0)
    problem_set(&hint, "; it is the argument of a scenario's function: function(game)");
  else
    script_suggest_name(lua, name, &hint);
  buffer_printf(text, "%s", hint.message);
}

static int record_error(lua_State *lua) {
  runtime_t *runtime = runtime_of(lua);
  place_t place = {0};
  buffer_t *text = script_text(lua);
  if (lua_type(lua, 1) == LUA_TSTRING) {
    const char *message = place_from_message(lua, lua_tostring(lua, 1), &place);
    buffer_printf(text, "%.4000s", message);
    explain_global(lua, message, text);
  } else {
    buffer_printf(text, "error: ");
    script_describe(lua, 1, text);
  }
  record_ending(runtime->thread, RESULT_ERROR, place, buffer_text(text));
  return 0;
}

static void record_lack_of_memory(lua_State *lua) {
  problem_t problem;
  problem_set(&problem, "out of memory: a script may use %d MiB", HEAP_MIB);
  record_ending(lua, RESULT_ERROR, (place_t){0}, problem.message);
}

static int make_thread(lua_State *lua) {
  runtime_of(lua)->thread = lua_newthread(lua);
  return 1;
}

/* A coroutine keeps its stack after an error, even for lack of memory, which shows the line. */
static void resume(runtime_t *runtime, lua_CFunction function, void *context) {
  lua_State *lua = runtime->lua, *thread = runtime->thread;
  limits_watch(thread);
  lua_pushcfunction(thread, function);
  lua_pushlightuserdata(thread, context);
  int status = lua_resume(thread, lua, 1, &(int){0});
  if (status == LUA_OK || runtime->has_ended) return;
  lua_pushcfunction(lua, record_error);
  lua_xmove(thread, lua, 1);
  if (status == LUA_ERRMEM || lua_pcall(lua, 1, 0, 0) != LUA_OK)
    if (!runtime->has_ended) record_lack_of_memory(thread);
}

bool runtime_execute(runtime_t *runtime, scenario_t *scenario, lua_CFunction function,
                     void *context, result_run_t *record) {
  if (runtime->is_lost) {
    record->status = RESULT_ERROR;
    buffer_printf(&record->message, "out of memory");
    return false;
  }
  runtime->scenario = scenario;
  runtime->running = (running_t){0};
  runtime->record = record;
  runtime->has_ended = runtime->is_catch = false;
  runtime->steps = 0;
  runtime->step_limit = DEFAULT_STEP_LIMIT;
  lua_pushcfunction(runtime->lua, make_thread);
  if (lua_pcall(runtime->lua, 0, 1, 0) == LUA_OK)
    resume(runtime, function, context);
  else
    record_lack_of_memory(runtime->lua);
  lua_settop(runtime->lua, 0);
  if (scenario) warnings_record(runtime->lua, &record->warnings);
  return runtime->is_catch;
}
