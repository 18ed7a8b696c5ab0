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

/* Statements may share a line with the function's head, or with the search. A check is copied as
 * far as its own name, since the body may be made in the same statement. */
static const char *copy_function(const char *source, const lua_Debug *caller, bool is_check,
                                 buffer_t *text) {
  const char *head = find_line(source, caller->linedefined);
  const char *start = find_on_line(head, "(game)");
  start = start ? start + strlen("(game)") : find_line(head, 2);
  const char *end = find_line(source, caller->currentline);
  const char *call = find_on_line(end, "game:explore");
  if (call && call - end >= 2 && call[-1] == ' ' && strchr(")};", call[-2])) end = call;
  if (is_check) end = strstr(end, ":check");
  if (!end) return NULL;

  for (const char *line = start; line < end; line += strcspn(line, "\n") + 1) {
    size_t size = strcspn(line, "\r\n");
    if (size > (size_t)(end - line)) size = (size_t)(end - line);
    if (size > 0 || line != start) buffer_printf(text, "%.*s\n", (int)size, line);
  }
  if (is_check) text->size--;
  return end;
}

/* Its lines mean the same in a new scenario only if it is of this file and takes just the game. */
static bool can_be_copied(lua_State *lua, lua_Debug *caller) {
  if (strcmp(caller->source + 1, scenario_of(lua)->file) != 0 || caller->istailcall) return false;
  const char *parameter = lua_getlocal(lua, caller, 1);
  if (parameter) lua_pop(lua, 1);
  return caller->nparams == 1 && parameter && strcmp(parameter, "game") == 0;
}

/* Returns where the copy ends in the source, or NULL if none can be made. */
static const char *copy_callers(lua_State *lua, paste_t paste, buffer_t *text) {
  lua_Debug callers[MOST_CALLERS], caller;
  size_t count = 0;
  for (int level = 0; lua_getstack(lua, level, &caller); level++) {
    lua_getinfo(lua, "Slut", &caller);
    if (caller.currentline <= 0) continue;
    if (count == MOST_CALLERS || !can_be_copied(lua, &caller)) return NULL;
    callers[count++] = caller;
  }
  if (script_is_coroutine(lua) || !script_push_source(lua, scenario_of(lua)->file)) return NULL;
  const char *end = NULL;
  while (count-- > 0)
    end = copy_function(lua_tostring(lua, -1), &callers[count], paste == PASTE_CHECK && count == 0,
                        text);
  return end;
}

static bool compiles(lua_State *lua, const char *source, size_t size) {
  bool is_whole = luaL_loadbufferx(lua, source, size, "copy", "t") == LUA_OK;
  lua_pop(lua, 1);
  return is_whole;
}

/* The statement that searches ends at the first bracket that makes it whole. */
static bool copy_search(lua_State *lua, const char *statement, buffer_t *text) {
  const char *call = strstr(statement, "game:explore");
  for (const char *end = call; end && (end = strpbrk(end, "})")); end++) {
    if (!compiles(lua, call, (size_t)(end + 1 - call))) continue;
    buffer_printf(text, "  %.*s\n", (int)(end + 1 - call), call);
    return true;
  }
  return false;
}

static bool copy_scenario(lua_State *lua, const keys_t *found, paste_t paste, buffer_t *text) {
  const char *end = copy_callers(lua, paste, text);
  if (!end) return false;
  if (paste != PASTE_CHECK) {
    explore_format_play(found, text);
    return paste == PASTE_PLAY || copy_search(lua, end, text);
  }
  buffer_printf(text, ":check { keys = ");
  explore_format_keys(found, text);
  buffer_printf(text, " }\n");
  return true;
}

/* The search may stand inside blocks, which the copy has opened. */
static bool close_blocks(lua_State *lua, buffer_t *text) {
  for (int blocks = 0; blocks <= MOST_OPEN_BLOCKS; blocks++) {
    const char *whole = lua_pushfstring(lua, "%send)\n", buffer_text(text));
    bool is_whole = compiles(lua, whole, strlen(whole));
    lua_pop(lua, 1);
    if (is_whole) return true;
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

static void format_without_source(const keys_t *found, paste_t paste, buffer_t *text) {
  if (paste == PASTE_CHECK) {
    buffer_printf(text, "  -- Make the body here.\n  body:check { keys = ");
    explore_format_keys(found, text);
    buffer_printf(text, " }\n");
    return;
  }
  explore_format_play(found, text);
  if (paste == PASTE_SEARCH_AGAIN) buffer_printf(text, "  -- Repeat the search here.\n");
}

void explore_format_scenario(lua_State *lua, search_memory_t *memory, const keys_t *found,
                             paste_t paste) {
  const keys_t *before = &memory->before;
  buffer_t *text = &memory->text;
  const scenario_t *scenario = scenario_of(lua);
  int top = lua_gettop(lua);
  luaL_checkstack(lua, LUA_MINSTACK, NULL);
  buffer_printf(text, "-- Paste this below the scenario that found it.\n");
  format_heading(lua, text);
  size_t body = text->size;

  if (!memory->is_first || !copy_scenario(lua, found, paste, text) || !close_blocks(lua, text)) {
    text->size = body;
    if (before->count) explore_format_play(before, text);
    if (rules_exist(lua)) buffer_printf(text, "  -- Add the scenario's rules here.\n");
    format_budget(jig_budget(scenario->jig), text);
    format_without_source(found, paste, text);
  }
  buffer_printf(text, "end)\n");
  lua_settop(lua, top);
}
