/* Writes a finding as a scenario. To fail for the same reason it needs the same rules and set-up,
 * so it is made of the script's own lines: those of each function that is running, as far as the
 * call that it has reached. Where that cannot be right, it is made of inputs and budgets alone. */
#include <inttypes.h>
#include <string.h>

#include "os/system.h"
#include "script/calls/explore.h"

enum { MOST_CALLERS = 8, MOST_OPEN_BLOCKS = 8 };

static void format_heading(lua_State *lua, buffer_t *text) {
  const scenario_t *scenario = scenario_of(lua);
  int top = lua_gettop(lua);
  buffer_printf(text, "scenario(");
  lua_pushfstring(lua, "%s, with the inputs that broke it", scenario->name);
  script_format_source(lua, -1, text);
  buffer_printf(text, ",\n  { seed = %" PRIu64, scenario->seed);

  lua_getfield(lua, LUA_REGISTRYINDEX, OPTIONS_KEY);
  int options = lua_gettop(lua);
  for (lua_Integer i = 1, count = script_push_keys(lua, options); i <= count; i++) {
    lua_rawgeti(lua, options + 1, i);
    if (strcmp(lua_tostring(lua, -1), "seed") != 0) {
      buffer_printf(text, ", %s = ", lua_tostring(lua, -1));
      lua_rawget(lua, options);
      script_format_source(lua, -1, text);
    }
    lua_pop(lua, 1);
  }
  buffer_printf(text, " }, function(game)\n");
  lua_settop(lua, top);
}

static const char *find_line(const char *source, int line) {
  while (--line > 0 && strchr(source, '\n')) source = strchr(source, '\n') + 1;
  return source;
}

static const char *find_on_line(const char *line, const char *text) {
  return find_bytes(line, strcspn(line, "\n"), text, strlen(text));
}

/* Statements may share a line with the function's head, or with the search. */
static void copy_function(const char *source, const lua_Debug *caller, buffer_t *text) {
  const char *head = find_line(source, caller->linedefined);
  const char *start = find_on_line(head, "(game)");
  start = start ? start + strlen("(game)") : find_line(head, 2);
  const char *end = find_line(source, caller->currentline);
  const char *call = find_on_line(end, "game:explore");
  if (call && call - end >= 2 && call[-1] == ' ' && strchr(")};", call[-2])) end = call;

  for (const char *line = start; line < end; line += strcspn(line, "\n") + 1) {
    size_t size = strcspn(line, "\r\n");
    if (size > (size_t)(end - line)) size = (size_t)(end - line);
    if (size > 0 || line != start) buffer_printf(text, "%.*s\n", (int)size, line);
  }
}

/* Its lines mean the same in a new scenario only if it is of this file and takes just the game. */
static bool can_be_copied(lua_State *lua, lua_Debug *caller) {
  if (strcmp(caller->source + 1, scenario_of(lua)->file) != 0 || caller->istailcall) return false;
  const char *parameter = lua_getlocal(lua, caller, 1);
  if (parameter) lua_pop(lua, 1);
  return caller->nparams == 1 && parameter && strcmp(parameter, "game") == 0;
}

static bool copy_callers(lua_State *lua, buffer_t *text) {
  lua_Debug callers[MOST_CALLERS], caller;
  size_t count = 0;
  for (int level = 0; lua_getstack(lua, level, &caller); level++) {
    lua_getinfo(lua, "Slut", &caller);
    if (caller.currentline <= 0) continue;
    if (count == MOST_CALLERS || !can_be_copied(lua, &caller)) return false;
    callers[count++] = caller;
  }
  if (script_is_coroutine(lua) || !script_push_source(lua, scenario_of(lua)->file)) return false;
  while (count-- > 0) copy_function(lua_tostring(lua, -1), &callers[count], text);
  return true;
}

/* The search may stand inside blocks, which the copy has opened. */
static bool close_blocks(lua_State *lua, buffer_t *text) {
  for (int blocks = 0; blocks <= MOST_OPEN_BLOCKS; blocks++) {
    const char *whole = lua_pushfstring(lua, "%send)\n", buffer_text(text));
    bool compiles = luaL_loadstring(lua, whole) == LUA_OK;
    lua_pop(lua, 2);
    if (compiles) return true;
    buffer_printf(text, "  end\n");
  }
  return false;
}

static void format_budget(jig_budget_t budget, buffer_t *text) {
  if (!budget.work && !budget.period && !budget.stack) return;
  buffer_printf(text, "  game:budget {");
  if (budget.work) buffer_printf(text, " work = %" PRIu64 ",", budget.work);
  if (budget.period) buffer_printf(text, " period = %" PRIu64 ",", budget.period);
  if (budget.stack) buffer_printf(text, " stack = %" PRIu64 ",", budget.stack);
  buffer_printf(text, " }\n");
}

void explore_format_scenario(lua_State *lua, const keys_t *before, const keys_t *found,
                             bool is_first, buffer_t *text) {
  const scenario_t *scenario = scenario_of(lua);
  int top = lua_gettop(lua);
  luaL_checkstack(lua, LUA_MINSTACK, NULL);
  buffer_printf(text, "-- Paste this below the scenario that found it.\n");
  format_heading(lua, text);
  size_t body = text->size;

  bool is_copied = is_first && copy_callers(lua, text);
  if (is_copied) explore_format_play(found, text);
  if (!is_copied || !close_blocks(lua, text)) {
    text->size = body;
    if (before->count) explore_format_play(before, text);
    if (rules_exist(lua)) buffer_printf(text, "  -- Add the scenario's rules here.\n");
    format_budget(jig_budget(scenario->jig), text);
    explore_format_play(found, text);
  }
  buffer_printf(text, "end)\n");
  lua_settop(lua, top);
}
