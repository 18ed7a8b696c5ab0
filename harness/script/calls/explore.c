/* `game:explore` and `game.last_search`. */
#include "script/calls/explore.h"

#include <inttypes.h>

#include "base/array.h"
#include "base/suggest.h"
#include "os/file.h"

#define LAST_SEARCH_KEY "ardujig.last_search"

enum { USUAL_DEPTH = 600 };

/* What a call holds from malloc. */
typedef struct {
  explore_outcome_t outcome;
  keys_t before, whole;
  buffer_t text;
} search_memory_t;

static void release_memory(void *contents) {
  search_memory_t *memory = contents;
  explore_outcome_free(&memory->outcome);
  keys_free(&memory->before);
  keys_free(&memory->whole);
  buffer_free(&memory->text);
}

/* ---- Options ---- */

static bool push_function(lua_State *lua, const char *name) {
  int type = lua_getfield(lua, SEARCH_OPTIONS, name);
  if (type != LUA_TNIL && type != LUA_TFUNCTION)
    script_refuse(lua, -2, lua_pushfstring(lua, "'%s'", name), "a function");
  return type == LUA_TFUNCTION;
}

static uint8_t read_buttons(lua_State *lua) {
  enum { MOST_NAMES = 64 };
  int list = lua_gettop(lua) + 1, type = lua_getfield(lua, SEARCH_OPTIONS, "buttons");
  if (type == LUA_TNIL) return ALL_BUTTONS;
  size_t count = type == LUA_TTABLE ? lua_rawlen(lua, list) : 0;
  if (count == 0 || count > MOST_NAMES)
    script_refuse(lua, list, "'buttons'", "a list such as { \"left\", \"right\" }");
  luaL_checkstack(lua, MOST_NAMES + LUA_MINSTACK, NULL);
  for (size_t i = 1; i <= count; i++) lua_rawgeti(lua, list, (lua_Integer)i);
  return script_check_buttons(lua, list + 1);
}

static explore_measure_t read_measure(lua_State *lua) {
  static const char *const names[] = {"work", "stack"};
  if (lua_getfield(lua, SEARCH_OPTIONS, "maximize") == LUA_TNIL) return EXPLORE_NOTHING;
  const char *name = script_check_string(lua, -1, "'maximize'", "\"work\" or \"stack\"");
  if (!lua_isnil(lua, SEARCH_GOAL)) script_error(lua, "give 'goal' or 'maximize', not both");
  problem_t problem;
  int index = suggest_choose("measure", name, names, COUNT_OF(names), &problem);
  script_check(lua, index >= 0, &problem);
  return index == 0 ? EXPLORE_WORK : EXPLORE_STACK;
}

static bool read_blind(lua_State *lua) {
  int type = lua_getfield(lua, SEARCH_OPTIONS, "blind");
  if (type != LUA_TNIL && type != LUA_TBOOLEAN) script_refuse(lua, -1, "'blind'", "a boolean");
  return lua_toboolean(lua, -1);
}

static uint64_t read_count(lua_State *lua, const char *name, uint64_t usual, lua_Integer least,
                           lua_Integer most) {
  return (uint64_t)script_integer_field(lua, SEARCH_OPTIONS, name, (lua_Integer)usual, least, most);
}

/* Leaves the stack as explore.h lays it out. */
static explore_plan_t read_plan(lua_State *lua, uint64_t usual_seed) {
  static const char *const names[] = {"buttons",  "depth",  "effort", "cell", "goal",
                                      "maximize", "shrink", "seed",   "blind"};
  if (lua_gettop(lua) < SEARCH_OPTIONS) lua_newtable(lua);
  lua_settop(lua, SEARCH_OPTIONS);
  script_check_keys(lua, SEARCH_OPTIONS, "option", names, COUNT_OF(names));
  explore_plan_t plan = {.has_cells = push_function(lua, "cell")};
  push_function(lua, "goal");
  plan.seed = read_count(lua, "seed", usual_seed, 0, LUA_MAXINTEGER);
  plan.depth = (uint32_t)read_count(lua, "depth", USUAL_DEPTH, 1, EXPLORE_MOST_DEPTH);
  plan.effort = read_count(lua, "effort", EXPLORE_USUAL_EFFORT, 1, UINT32_MAX);
  plan.failure_shrinking = read_count(lua, "shrink", EXPLORE_USUAL_SHRINKING, 0, UINT32_MAX);
  plan.result_shrinking = read_count(lua, "shrink", plan.effort / 10, 0, UINT32_MAX);
  plan.buttons = read_buttons(lua);
  plan.maximize = read_measure(lua);
  plan.is_blind = read_blind(lua);
  lua_settop(lua, SEARCH_GOAL);
  return plan;
}

/* ---- Figures ---- */

static int push_last_search(lua_State *lua) {
  lua_getfield(lua, LUA_REGISTRYINDEX, LAST_SEARCH_KEY);
  return 1;
}

static void keep_figures(lua_State *lua, const explore_tally_t *tally) {
  lua_newtable(lua);
  script_set_integer(lua, "frames", tally->frames);
  script_set_integer(lua, "deepest", tally->deepest);
  script_set_integer(lua, "cells", tally->cells);
  script_set_integer(lua, "branches", tally->branches);
  script_set_integer(lua, "values", tally->values);
  script_set_integer(lua, "maximum", tally->maximum);
  script_seal_record(lua);
  lua_setfield(lua, LUA_REGISTRYINDEX, LAST_SEARCH_KEY);
}

static void warn_of_unconfirmed(result_run_t *record, uint64_t count) {
  buffer_t *warning = count ? texts_add(&record->warnings, "") : NULL;
  if (warning)
    buffer_printf(warning,
                  "explore dropped %" PRIu64 " finding%s that a plain replay did not repeat; "
                  "a rule or goal must keep its state in game.memo",
                  count, PLURAL(count));
}

static void say_what_was_tried(result_run_t *record, const explore_tally_t *tally, bool has_goal) {
  buffer_printf(&record->output, "explore %s, which is no proof. ",
                has_goal ? "did not reach the goal" : "found nothing wrong");
  explore_describe_tally(tally, &record->output);
  buffer_printf(&record->output, "\n");
}

/* ---- A failure ---- */

static void write_finding(lua_State *lua, search_memory_t *memory, bool is_first, bool *is_exact) {
  const keys_t *found = &memory->outcome.findings[0].keys;
  jig_t *jig = scenario_of(lua)->jig;
  bool has_memory = jig_inputs(jig, &memory->before, is_exact) &&
                    keys_extend(&memory->whole, &memory->before) &&
                    keys_extend(&memory->whole, found);
  if (!has_memory) script_error(lua, "out of memory");

  problem_t problem;
  const char *path = scenario_push_report_path(lua, "finding.keys");
  scenario_check_saved(lua, keys_save(&memory->whole, path, &problem), path, &problem);
  explore_format_scenario(lua, &memory->before, found, is_first, &memory->text);
  path = scenario_push_report_path(lua, "finding.lua");
  scenario_check_saved(lua, file_write_buffer(path, &memory->text, &problem), path, &problem);
}

static int play_finding(lua_State *lua) {
  const finding_t *finding = lua_touserdata(lua, 1);
  scenario_begin_running(lua, 0);
  scenario_end_running(lua, !jig_play(scenario_of(lua)->jig, &finding->keys));
  script_error(lua, "what explore found did not happen again; a rule must keep its state in "
                    "game.memo");
}

/* The finding is played for real, so it fails the scenario in the usual words and leaves a trace.
 */
static _Noreturn void fail_with_finding(lua_State *lua, search_memory_t *memory, bool is_first) {
  finding_t *finding = &memory->outcome.findings[0];
  buffer_t *message = &scenario_of(lua)->record->message;
  bool is_exact;
  write_finding(lua, memory, is_first, &is_exact);
  lua_pushcfunction(lua, play_finding);
  lua_pushlightuserdata(lua, finding);
  lua_pcall(lua, 1, 0, 0);
  if (scenario_has_failed(lua)) {
    buffer_printf(message, "\nexplore found it after %" PRIu64 " frames; it takes ",
                  finding->found_after);
    explore_describe_size(finding, message);
    if (finding->frames < finding->frames_as_found)
      buffer_printf(message, ", shrunk from %" PRIu64 " frames", finding->frames_as_found);
    if (!is_exact)
      buffer_printf(message, "\nthe .keys file lacks what the script did besides press buttons");
  }
  lua_error(lua);
  __builtin_unreachable();
}

/* ---- The call ---- */

static int explore_inputs(lua_State *lua) {
  static const resource_kind_t kind = {"search", sizeof(search_memory_t), release_memory};
  scenario_t *scenario = scenario_check_driver(lua);
  bool is_first = lua_getfield(lua, LUA_REGISTRYINDEX, LAST_SEARCH_KEY) == LUA_TNIL;
  lua_pop(lua, 1);
  explore_plan_t plan = read_plan(lua, scenario->seed);
  script_search_t search = {.lua = lua};
  plan.hooks = explore_hooks_for(&search);
  search_memory_t *memory = resource_push(lua, &kind);
  explore_outcome_t *outcome = &memory->outcome;
  luaL_checkstack(lua, LUA_MINSTACK, NULL);

  scenario_count_assertion(lua);
  scenario_begin_running(lua, 0);
  problem_t problem;
  bool has_finished = explore(scenario->jig, &plan, outcome, &problem);
  if (search.has_raised) lua_error(lua);
  script_check(lua, has_finished, &problem);

  keep_figures(lua, &outcome->tally);
  warn_of_unconfirmed(scenario->record, outcome->tally.unconfirmed);
  if (outcome->finding_count > 0) fail_with_finding(lua, memory, is_first);
  if (outcome->result.kind == FINDING_NONE) {
    say_what_was_tried(scenario->record, &outcome->tally, !lua_isnil(lua, SEARCH_GOAL));
    lua_pushnil(lua);
    return 1;
  }
  keys_t *keys = inputs_push(lua);
  *keys = outcome->result.keys;
  outcome->result.keys = (keys_t){0};
  inputs_charge(lua, keys);
  return 1;
}

static const luaL_Reg methods[] = {{"explore", explore_inputs}, {NULL, NULL}};
static const luaL_Reg fields[] = {{"last_search", push_last_search}, {NULL, NULL}};

const script_module_t explore_module = {.methods = methods, .fields = fields};
