/* What is checked after every frame: `game:always` and `game:budget`. */
#include <math.h>

#include "base/array.h"
#include "script/calls/shared.h"
#include "script/runtime/source.h"
#include "script/views/readings.h"
#include "script/views/suspects.h"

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
  suspects_name_readings(lua);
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
    suspects_forget_readings(lua);
    lua_rawgeti(lua, RULE, RULE_TEST);
    lua_pushvalue(lua, GAME);
    lua_call(lua, 1, 2);
    if (lua_isboolean(lua, VERDICT) || (lua_isnil(lua, VERDICT) && !lua_isnil(lua, VERDICT + 1))) {
      if (!lua_toboolean(lua, VERDICT)) fail_rule(lua, RULE);
    } else if (record->checks == checks) { /* A rule made of expectations need return nothing. */
      const char *what = lua_pushfstring(lua, "what the rule \"%s\" returns", scenario->rule);
      script_refuse(lua, VERDICT, what, "a boolean (0 is true in Lua)");
    } else if (lua_isstring(lua, VERDICT)) {
      script_warn(lua, "the rule \"%s\" returned a %s, which is no verdict; return a boolean",
                  scenario->rule, luaL_typename(lua, VERDICT));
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

/* ---- Checks that wait for their first frame ---- */

/* For each, by what it is called: the frames that had ended when it was set, and where that was. */
#define WAITING_KEY "ardujig.waiting checks"

typedef struct {
  uint64_t frames;
  place_t place;
} waiting_check_t;

static void await_frame(lua_State *lua, const char *what) {
  scenario_t *scenario = scenario_of(lua);
  scenario->unchecked++;
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, WAITING_KEY);
  waiting_check_t *check = lua_newuserdatauv(lua, sizeof *check, 0);
  *check = (waiting_check_t){scenario->frames_ended, place_innermost(lua)};
  lua_setfield(lua, -2, what);
}

static void warn_of_waiting_checks(lua_State *lua) {
  const scenario_t *scenario = scenario_of(lua);
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, WAITING_KEY);
  if (!jig_has_budget(scenario->jig)) {
    lua_pushnil(lua);
    lua_setfield(lua, -2, "the budget");
  }
  for (lua_Integer i = 1, count = script_push_keys(lua, -1); i <= count; i++, lua_pop(lua, 2)) {
    lua_rawgeti(lua, -1, i);
    const char *what = lua_tostring(lua, -1);
    lua_getfield(lua, -3, what);
    const waiting_check_t *check = lua_touserdata(lua, -1);
    if (check->frames == scenario->frames_ended)
      script_warn_at(lua, check->place, what,
                     "%s was never checked, since no frame ended after it was set; set it before "
                     "running the game",
                     what);
  }
  lua_pop(lua, 2);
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
  await_frame(lua, lua_pushfstring(lua, "the rule \"%s\"", lua_tostring(lua, 2)));
  return 0;
}

/* ---- Budgets ---- */

/* A fraction is dropped, so that a limit can be written as a share of a frame. Returns whether
 * it set one. */
static bool read_limit(lua_State *lua, const char *name, uint64_t *limit) {
  int type = lua_getfield(lua, 2, name);
  double value = type == LUA_TNUMBER ? lua_tonumber(lua, -1) : 0;
  if (value >= 1)
    *limit = (uint64_t)fmin(value, (double)INT64_MAX);
  else if (type == LUA_TBOOLEAN && !lua_toboolean(lua, -1))
    *limit = 0;
  else if (type != LUA_TNIL)
    script_refuse(lua, -2, lua_pushfstring(lua, "'%s'", name),
                  "a number from 1, or false for none");
  return value >= 1;
}

/* A limit that is nil is not in the table at all, so only the line can show it. */
static void warn_of_nil_limits(lua_State *lua, bool lifts_nothing) {
  const token_t *call = source_find_call(source_line(lua, place_innermost(lua)), "budget");
  if (!call || source_find_call(call + 1, "budget")) return;
  const token_t *open = call + 1 + token_is(call + 1, "(");
  if (!token_is(open, "{")) {
    if (lifts_nothing) script_warn(lua, "the budget's table is empty, so nothing is limited");
    return;
  }
  for (const token_t *at = open + 1, *close = token_partner(open); at < close;
       at = token_partner(at) + 1) {
    if (at->kind != TOKEN_NAME || !token_is(at + 1, "=")) continue;
    const char *name = lua_pushlstring(lua, at->start, at->size);
    if (lua_getfield(lua, 2, name) == LUA_TNIL)
      script_warn(lua, "the budget's '%s' is nil, so it sets no limit; is a name misspelt?", name);
    lua_pop(lua, 2);
  }
}

static int budget(lua_State *lua) {
  static const char *const names[] = {"work", "period", "stack"};
  jig_t *jig = scenario_check_game(lua)->jig;
  script_check_keys(lua, 2, "budget", names, COUNT_OF(names));
  lua_pushnil(lua);
  bool is_empty = !lua_next(lua, 2);
  warn_of_nil_limits(lua, is_empty && !jig_has_budget(jig));
  jig_budget_t limits = is_empty ? (jig_budget_t){0} : jig_budget(jig);
  bool tightens = read_limit(lua, "work", &limits.work);
  tightens |= read_limit(lua, "period", &limits.period);
  tightens |= read_limit(lua, "stack", &limits.stack);
  jig_set_budget(jig, limits);
  if (tightens) await_frame(lua, "the budget");
  return 0;
}

static const luaL_Reg methods[] = {
    {"always(name, test)", always}, {"budget(limits)", budget}, {NULL, NULL}};

const script_module_t rules_module = {.methods = methods, .finish = warn_of_waiting_checks};
