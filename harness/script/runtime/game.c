/* The `game` that a scenario is given, and what every call that runs it goes through. */

#include "game/measure/blame.h"
#include "script/runtime/internal.h"

#define GAME_CLASS "game"
#define SETTERS_KEY "ardujig.setters"

scenario_t *scenario_check_game(lua_State *lua) {
  scenario_t *scenario = scenario_of(lua);
  if (lua_touserdata(lua, 1) == running_of(lua)->game) return scenario;
  lua_Debug call;
  lua_getstack(lua, 0, &call);
  lua_getinfo(lua, "n", &call);
  script_mistake(lua, "call it with a colon: game:%s(...)", call.name ? call.name : "method");
}

void scenario_check_may_drive(lua_State *lua) {
  script_check_alive(lua);
  if (running_of(lua)->is_looking)
    script_error(lua, "a rule may look at the game, but not run it, change it or press buttons");
}

scenario_t *scenario_check_driver(lua_State *lua) {
  scenario_t *scenario = scenario_check_game(lua);
  scenario_check_may_drive(lua);
  return scenario;
}

symbols_t *scenario_symbols(lua_State *lua) {
  symbols_t *symbols = jig_symbols(scenario_of(lua)->jig);
  if (!symbols) script_error(lua, "out of memory");
  return symbols;
}

scope_t *scenario_scope(lua_State *lua) {
  scope_t *scope = jig_scope(scenario_of(lua)->jig);
  if (!scope) script_error(lua, "out of memory");
  return scope;
}

static int assign(lua_State *lua) {
  lua_getfield(lua, LUA_REGISTRYINDEX, SETTERS_KEY);
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, -2) != LUA_TNIL) return lua_tocfunction(lua, -1)(lua);
  script_error(lua, "game.%s cannot be set; keep your own state in game.memo or in a local",
               script_push_text(lua, 2, NULL));
}

void runtime_add_module(lua_State *lua, const script_module_t *module) {
  static const luaL_Reg metamethods[] = {{"__newindex", assign}, {NULL, NULL}};
  class_define(lua, GAME_CLASS, metamethods, module->methods, module->fields);
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, SETTERS_KEY);
  if (module->setters) luaL_setfuncs(lua, module->setters, 0);
  lua_pop(lua, 1);
  if (module->open) module->open(lua);
}

void runtime_push_game(lua_State *lua) {
  running_of(lua)->game = lua_newuserdatauv(lua, 1, 0);
  luaL_setmetatable(lua, GAME_CLASS);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, LUA_REGISTRYINDEX, GAME_KEY);
}

/* ---- Running ---- */

/* Each change of tag lengthens the game's history, so a very long run goes on without lines. */
static void tag_with_line(lua_State *lua, jig_t *jig) {
  enum { MOST_TAG_CHANGES = 20000 };
  running_t *running = running_of(lua);
  uint32_t line = running->tag_changes < MOST_TAG_CHANGES ? (uint32_t)place_script_line(lua) : 0;
  running->tag_changes += line != jig_tag(jig);
  jig_set_tag(jig, line);
}

void scenario_begin_running(lua_State *lua, uint64_t frames) {
  scenario_t *scenario = scenario_of(lua);
  scenario_check_may_drive(lua);
  limits_begin_call(lua, frames);
  scenario->caller = lua;
  tag_with_line(lua, scenario->jig);
}

void scenario_end_running(lua_State *lua, bool failed) {
  script_check_alive(lua);
  limits_count_time(lua);
  if (!failed) return;
  if (running_of(lua)->check_has_raised) {
    running_of(lua)->check_has_raised = false;
    lua_error(lua);
  }
  const scenario_t *scenario = scenario_of(lua);
  jig_failure_kind_t kind = jig_failure(scenario->jig)->kind;
  buffer_t *text = script_text(lua);
  blame_describe_failure(scenario->jig, scenario->heartbeat, text);
  if (kind == JIG_OUT_OF_MEMORY || kind == JIG_OBSERVER)
    script_end(lua, RESULT_ERROR, (place_t){0}, buffer_text(text));
  scenario_fail(lua, "%s", buffer_text(text));
}

bool scenario_call_body(lua_State *lua, int index) {
  uint64_t moves = scenario_of(lua)->moves;
  lua_pushvalue(lua, index);
  lua_getfield(lua, LUA_REGISTRYINDEX, GAME_KEY);
  scenario_of(lua)->open_bodies++;
  bool has_returned = lua_pcall(lua, 1, 0, 0) == LUA_OK;
  scenario_of(lua)->open_bodies--;
  if (!has_returned) return false;
  if (scenario_of(lua)->moves == moves)
    script_warn(lua, "the function did not run the game, so there was nothing to see");
  return true;
}

bool scenario_call_looking(lua_State *lua, int arguments) {
  running_of(lua)->is_looking = true;
  bool has_returned = lua_pcall(lua, arguments, 0, 0) == LUA_OK;
  running_of(lua)->is_looking = false;
  return has_returned;
}

bool scenario_check_frame(lua_State *lua, lua_CFunction check) {
  lua_pushcfunction(lua, check);
  running_of(lua)->check_has_raised = !scenario_call_looking(lua, 0);
  return !running_of(lua)->check_has_raised;
}
