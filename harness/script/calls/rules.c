/* What is checked after every frame: `game:always` and `game:budget`. */
#include <math.h>

#include "base/array.h"
#include "script/calls/shared.h"
#include "script/views/readings.h"

/* A sequence of rules, each a sequence of the parts below. */
#define RULES_KEY "ardujig.rules"

enum { RULE_NAME = 1, RULE_TEST, RULE_PLACE };

typedef struct {
  jig_observer_t observer; /* So that rules are checked however the game is run. */
  const char *last_broken;
} rules_t;

static rules_t *rules_of(lua_State *lua) {
  static const char key;
  return scenario_state(lua, &key, sizeof(rules_t));
}

bool rules_exist(lua_State *lua) { return rules_of(lua)->observer.on_frame; }
const char *rules_last_broken(lua_State *lua) { return rules_of(lua)->last_broken; }

/* The stack ends with the test's two results. */
static _Noreturn void fail_rule(lua_State *lua, int rule) {
  buffer_t *text = script_text(lua);
  buffer_printf(text, "broke the rule \"%s\"", scenario_of(lua)->rule);
  if (lua_isstring(lua, -1)) buffer_printf(text, ": %s", lua_tostring(lua, -1));
  readings_describe(lua, text);
  lua_rawgeti(lua, rule, RULE_PLACE);
  scenario_fail(lua, "%s\nthe rule is at %s", buffer_text(text), lua_tostring(lua, -1));
}

static int check_rules(lua_State *lua) {
  enum { GAME = 1, RULES, RULE, NAME, VERDICT };
  scenario_t *scenario = scenario_of(lua);
  const result_run_t *record = scenario->record;
  lua_getfield(lua, LUA_REGISTRYINDEX, GAME_KEY);
  lua_getfield(lua, LUA_REGISTRYINDEX, RULES_KEY);
  for (lua_Integer i = 1; lua_rawgeti(lua, RULES, i) != LUA_TNIL; i++) {
    lua_rawgeti(lua, RULE, RULE_NAME);
    scenario->rule = lua_tostring(lua, NAME);
    uint64_t checks = record->checks;
    lua_rawgeti(lua, RULE, RULE_TEST);
    lua_pushvalue(lua, GAME);
    lua_call(lua, 1, 2);
    if (lua_isboolean(lua, VERDICT)) {
      if (!lua_toboolean(lua, VERDICT)) fail_rule(lua, RULE);
    } else if (record->checks == checks) { /* A rule made of expectations need return nothing. */
      const char *what = lua_pushfstring(lua, "what the rule \"%s\" returns", scenario->rule);
      script_refuse(lua, VERDICT, what, "a boolean (0 is true in Lua)");
    }
    lua_settop(lua, RULES);
  }
  return 0;
}

static bool on_frame(void *context, const probe_frame_t *frame) {
  (void)frame;
  scenario_t *scenario = context;
  bool have_held = scenario_check_frame(scenario->caller, check_rules);
  if (!have_held) rules_of(scenario->caller)->last_broken = scenario->rule;
  scenario->rule = NULL;
  return have_held;
}

static int always(lua_State *lua) {
  scenario_t *scenario = scenario_check_driver(lua);
  if (lua_type(lua, 2) != LUA_TSTRING || !lua_isfunction(lua, 3))
    script_error(lua, "a rule is written game:always(\"name\", function() return ... end)");
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, RULES_KEY);
  lua_createtable(lua, RULE_PLACE, 0);
  lua_pushvalue(lua, 2);
  lua_rawseti(lua, -2, RULE_NAME);
  lua_pushvalue(lua, 3);
  lua_rawseti(lua, -2, RULE_TEST);
  place_t place = place_innermost(lua);
  lua_pushfstring(lua, "%s:%d", place.file ? place.file : scenario->file, place.line);
  lua_rawseti(lua, -2, RULE_PLACE);
  lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);

  if (!rules_exist(lua)) {
    rules_of(lua)->observer = (jig_observer_t){.on_frame = on_frame, .context = scenario};
    jig_observe(scenario->jig, &rules_of(lua)->observer);
  }
  scenario->unchecked++;
  return 0;
}

/* ---- Budgets ---- */

/* A fraction is dropped, so that a limit can be written as a share of a frame. */
static void read_limit(lua_State *lua, const char *name, uint64_t *limit) {
  int type = lua_getfield(lua, 2, name);
  double value = type == LUA_TNUMBER ? lua_tonumber(lua, -1) : 0;
  if (value >= 1)
    *limit = (uint64_t)fmin(value, (double)INT64_MAX);
  else if (type == LUA_TBOOLEAN && !lua_toboolean(lua, -1))
    *limit = 0;
  else if (type != LUA_TNIL)
    script_refuse(lua, -2, lua_pushfstring(lua, "'%s'", name),
                  "a number from 1, or false for none");
}

static int budget(lua_State *lua) {
  static const char *const names[] = {"work", "period", "stack"};
  jig_t *jig = scenario_check_game(lua)->jig;
  script_check_keys(lua, 2, "budget", names, COUNT_OF(names));
  lua_pushnil(lua);
  jig_budget_t limits = lua_next(lua, 2) ? jig_budget(jig) : (jig_budget_t){0};
  read_limit(lua, "work", &limits.work);
  read_limit(lua, "period", &limits.period);
  read_limit(lua, "stack", &limits.stack);
  jig_set_budget(jig, limits);
  if (limits.work || limits.period || limits.stack) scenario_of(lua)->unchecked++;
  return 0;
}

static const luaL_Reg methods[] = {{"always", always}, {"budget", budget}, {NULL, NULL}};

const script_module_t rules_module = {.methods = methods};
