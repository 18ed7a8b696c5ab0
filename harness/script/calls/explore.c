/* `game:explore` and `game.last_search`. */
#include "script/calls/explore.h"

#include <inttypes.h>

#include "base/array.h"
#include "base/suggest.h"
#include "script/runtime/source.h"

enum { USUAL_DEPTH = 600 };

static explore_measure_t read_measure(lua_State *lua) {
  static const char *const names[] = {"work", "stack"};
  bool has_score = !lua_isnil(lua, SEARCH_SCORE);
  if (lua_getfield(lua, SEARCH_OPTIONS, "maximize") == LUA_TNIL)
    return has_score ? EXPLORE_SCORE : EXPLORE_NOTHING;
  if (has_score) script_error(lua, "give 'score' or 'maximize', not both");
  const char *name = script_check_string(lua, -1, "'maximize'", "\"work\" or \"stack\"");
  if (!lua_isnil(lua, SEARCH_GOAL)) script_error(lua, "give 'goal' or 'maximize', not both");
  problem_t problem;
  int index = suggest_choose("measure", name, names, COUNT_OF(names), &problem);
  script_check(lua, index >= 0, &problem);
  return index == 0 ? EXPLORE_WORK : EXPLORE_STACK;
}

/* Leaves the stack as explore.h lays it out. */
static explore_plan_t read_plan(lua_State *lua) {
  static const char *const names[] = {"buttons", "depth",    "effort",    "cell",
                                      "goal",    "maximize", "shrink",    "seed",
                                      "blind",   "score",    "soft_locks"};
  if (lua_gettop(lua) < SEARCH_OPTIONS) lua_newtable(lua);
  script_check_keys(lua, SEARCH_OPTIONS, "option", names, COUNT_OF(names));
  explore_plan_t plan = {.depth = USUAL_DEPTH,
                         .effort = EXPLORE_USUAL_EFFORT,
                         .failure_shrinking = EXPLORE_USUAL_SHRINKING,
                         .has_cells = explore_push_function(lua, SEARCH_OPTIONS, "cell")};
  plan.has_goal = explore_push_function(lua, SEARCH_OPTIONS, "goal");
  explore_push_function(lua, SEARCH_OPTIONS, "score");
  explore_read_limits(lua, &plan);
  plan.maximize = read_measure(lua);
  lua_settop(lua, SEARCH_SCORE);
  return plan;
}

static int push_result(lua_State *lua, finding_t *result) {
  keys_t *keys = inputs_push(lua);
  *keys = result->keys;
  result->keys = (keys_t){0};
  inputs_charge(lua, keys);
  return 1;
}

static int play_finding(lua_State *lua) {
  const search_memory_t *memory = lua_touserdata(lua, -1);
  const finding_t *finding = &memory->outcome.findings[0];
  scenario_begin_running(lua, 0);
  scenario_end_running(lua, !jig_play(scenario_of(lua)->jig, &finding->keys));
  if (finding->kind != FINDING_SOFT_LOCK) return 0;
  buffer_t *text = script_text(lua);
  soft_lock_describe_attempt(&memory->locks, text);
  scenario_fail(lua, "soft lock: after these inputs no way to the goal was found\n%s",
                buffer_text(text));
}

static void run_search(script_search_t *search, const explore_plan_t *plan, bool hunts_locks,
                       search_memory_t *memory) {
  lua_State *lua = search->lua;
  jig_t *jig = scenario_of(lua)->jig;
  explore_outcome_t *outcome = &memory->outcome;
  scenario_count_assertion(lua);
  scenario_begin_running(lua, 0);
  problem_t problem;
  bool has_finished = hunts_locks ? soft_lock_search(jig, plan, &memory->locks, &problem)
                                  : explore(jig, plan, outcome, &problem);
  if (hunts_locks) *outcome = memory->locks.outcome;
  memory->locks.outcome = (explore_outcome_t){0};
  if (search->has_raised) lua_error(lua);
  script_check(lua, has_finished, &problem);

  bool has_score = plan->maximize == EXPLORE_SCORE;
  if (has_score) outcome->tally.maximum = 0;
  explore_keep_figures(lua, &outcome->tally);
  if (has_score && outcome->result.kind == FINDING_MAXIMUM) {
    explore_push_last_search(lua);
    lua_pushnumber(lua, finding_score(&outcome->result));
    lua_setfield(lua, -2, "score");
  }
  if (outcome->finding_count == 0) return;
  bool is_lock = outcome->findings[0].kind == FINDING_SOFT_LOCK;
  explore_fail(lua, memory, is_lock ? PASTE_SEARCH_AGAIN : PASTE_PLAY, play_finding);
}

static void say_what_was_tried(script_search_t *search, const explore_plan_t *plan,
                               search_memory_t *memory) {
  const explore_outcome_t *outcome = &memory->outcome;
  buffer_t *output = &scenario_of(search->lua)->record->output;
  buffer_printf(output, "explore %s, which is no proof. ",
                plan->has_goal ? "did not reach the goal" : "found nothing wrong");
  explore_describe_tally(&outcome->tally, output);
  bool has_score = outcome->result.kind == FINDING_MAXIMUM;
  if (has_score) buffer_printf(output, "; best score %.10g", finding_score(&outcome->result));
  buffer_printf(output, "\n");
  if (plan->has_goal)
    explore_leave_furthest(search, memory, has_score ? &outcome->result.keys : &outcome->furthest,
                           output);
}

static void conclude_hunt(lua_State *lua, const search_memory_t *memory) {
  if (memory->outcome.result.kind == FINDING_GOAL) {
    buffer_printf(&scenario_of(lua)->record->output,
                  "explore found no soft lock, which is no proof. It reached the goal from each of "
                  "%" PRIu64 " states, in %" PRIu64 " frames\n",
                  memory->locks.states_tried, memory->outcome.tally.frames);
    return;
  }
  buffer_t *text = script_text(lua);
  soft_lock_describe_attempt(&memory->locks, text);
  scenario_fail(lua,
                "soft lock, or too little effort: no way to the goal was found from the start\n%s",
                buffer_text(text));
}

static void warn_if_miss_is_ignored(lua_State *lua) {
  const token_t *call = source_find_call(source_line(lua, place_innermost(lua)), "explore");
  if (call && source_is_statement(call))
    script_warn(lua, "the goal was not reached, and nothing looks at the result; write "
                     "expect(game:explore { ... }):differs(nil)");
}

static int explore_inputs(lua_State *lua) {
  scenario_check_driver(lua);
  explore_plan_t plan = read_plan(lua);
  bool hunts_locks = explore_read_flag(lua, SEARCH_OPTIONS, "soft_locks");
  if (hunts_locks && !plan.has_goal) script_error(lua, "'soft_locks' needs a 'goal'");
  search_memory_t *memory = explore_push_memory(lua);
  script_search_t search = {lua, .map = plan.has_goal ? &memory->map : NULL};
  plan.hooks = explore_hooks_for(&search);
  run_search(&search, &plan, hunts_locks, memory);

  finding_t *result = &memory->outcome.result;
  bool has_result = result->kind == (plan.has_goal ? FINDING_GOAL : FINDING_MAXIMUM);
  if (!has_result) say_what_was_tried(&search, &plan, memory);
  if (hunts_locks) conclude_hunt(lua, memory);
  if (plan.has_goal && !has_result) warn_if_miss_is_ignored(lua);
  cell_map_free(&memory->map);
  if (has_result) return push_result(lua, result);
  lua_pushnil(lua);
  return 1;
}

static const luaL_Reg methods[] = {{"explore(options)", explore_inputs}, {NULL, NULL}};
static const luaL_Reg fields[] = {{"last_search", explore_push_last_search}, {NULL, NULL}};

const script_module_t explore_module = {.methods = methods, .fields = fields};
