/* `game:diff`: compares the scenario's game with another build. */
#include "base/array.h"
#include "game/compare/values.h"
#include "game/compare/verdict.h"
#include "script/calls/explore.h"

enum { USUAL_DEPTH = 600, MOST_VARIABLES = 64 };

typedef struct {
  comparison_t comparison;
  comparison_outcome_t outcome;
  verdict_t verdict;
  twin_variable_t variables[MOST_VARIABLES];
  jig_t *old; /* For its names. */
} diff_memory_t;

static void release_memory(void *contents) {
  diff_memory_t *memory = contents;
  verdict_free(&memory->verdict);
  comparison_outcome_free(&memory->outcome);
  keys_free(&memory->comparison.first_keys);
  jig_close(memory->old);
}

/* Pushes the option as a list of strings, of which one may stand alone. Returns its length. */
static lua_Integer push_names(lua_State *lua, const char *option, const char *wanted) {
  int list = lua_gettop(lua) + 1, type = lua_getfield(lua, SEARCH_OPTIONS, option);
  if (type == LUA_TNIL) return 0;
  if (type == LUA_TSTRING) {
    lua_newtable(lua);
    lua_insert(lua, list);
    lua_rawseti(lua, list, 1);
    return 1;
  }
  lua_Integer count = type == LUA_TTABLE ? (lua_Integer)lua_rawlen(lua, list) : 0;
  bool is_list = count > 0 && count <= MOST_VARIABLES && script_push_keys(lua, list) == count;
  for (lua_Integer i = 1; is_list && i <= count; i++) {
    is_list = lua_rawgeti(lua, list, i) == LUA_TSTRING;
    lua_pop(lua, 1);
  }
  if (!is_list) script_refuse(lua, list, lua_pushfstring(lua, "'%s'", option), wanted);
  lua_settop(lua, list);
  return count;
}

static const char *name_at(lua_State *lua, lua_Integer index) {
  lua_rawgeti(lua, -1, index);
  const char *name = lua_tostring(lua, -1);
  lua_pop(lua, 1);
  return name;
}

static void read_ignored(lua_State *lua, uint32_t *ignored) {
  const option_t option = {"ignore", .kind = OPTION_SET, .choices = part_names, .noun = "part"};
  problem_t problem;
  for (lua_Integer i = 1, count = push_names(lua, "ignore", "a list such as { \"sound\" }");
       i <= count; i++)
    script_check(lua, option_read(&option, name_at(lua, i), ignored, &problem), &problem);
}

static void find_variable(lua_State *lua, scope_t *scope, const char *game, const char *name,
                          object_t *object) {
  problem_t problem;
  if (!scope) script_error(lua, "out of memory");
  uint64_t pointers = scope_pointers_read(scope);
  if (!scope_find(scope, name, object, &problem))
    script_error(lua, "%s: %s", game, problem.message);
  if (scope_pointers_read(scope) != pointers || object->type->kind == TYPE_POINTER)
    script_error(lua,
                 "'%s' is or follows a pointer, which depends on the layout; name the variable "
                 "that it points to",
                 name);
}

static void read_variables(lua_State *lua, diff_memory_t *memory) {
  comparison_t *comparison = &memory->comparison;
  lua_Integer count =
      push_names(lua, "vars", "a list of up to 64 names, such as { \"hero\", \"score\" }");
  problem_t problem;
  memory->old = jig_open(comparison->games[OLD], &comparison->options, &problem);
  if (!memory->old) script_end(lua, RESULT_CANNOT_RUN, (place_t){0}, problem.message);
  for (lua_Integer i = 1; i <= count; i++) {
    twin_variable_t *variable = &memory->variables[comparison->variable_count++];
    const char *name = name_at(lua, i);
    snprintf(variable->name, sizeof variable->name, "%s", name);
    find_variable(lua, scenario_scope(lua), comparison->games[NEW], name, &variable->objects[NEW]);
    find_variable(lua, jig_scope(memory->old), comparison->games[OLD], name,
                  &variable->objects[OLD]);
    if (!values_can_be_compared(variable))
      script_error(lua, "'%s' is %s in one build and %s in the other, which cannot be compared",
                   name, variable->objects[OLD].type->name, variable->objects[NEW].type->name);
  }
  comparison->variables = memory->variables;
}

static bool beat(void *scenario, const explore_tally_t *tally) {
  (void)tally;
  heartbeat_beat(((scenario_t *)scenario)->heartbeat);
  return true;
}

/* The comparison's texts stay on the stack. */
static void read_comparison(lua_State *lua, diff_memory_t *memory) {
  scenario_t *scenario = scenario_of(lua);
  comparison_t *comparison = &memory->comparison;
  if (!scenario->packed_options)
    script_error(lua, "game:diff starts both builds from power-on, so it cannot follow a "
                      "game:reset to other firmware");
  game_options_transfer(&(message_t){.in = scenario->packed_options}, &comparison->options);
  if (lua_getfield(lua, SEARCH_OPTIONS, "against") == LUA_TNIL)
    script_error(lua, "game:diff needs 'against', the file of the other build");
  comparison->games[OLD] = script_push_path(lua, lua_gettop(lua));
  comparison->games[NEW] = jig_path(scenario->jig);
  comparison->plan = (explore_plan_t){.depth = USUAL_DEPTH,
                                      .effort = EXPLORE_USUAL_EFFORT,
                                      .failure_shrinking = EXPLORE_USUAL_SHRINKING,
                                      .hooks = {scenario, .on_progress = beat}};
  explore_read_limits(lua, &comparison->plan);
  read_ignored(lua, &comparison->ignored);
  read_variables(lua, memory);

  bool is_exact;
  if (!jig_inputs(scenario->jig, &comparison->first_keys, &is_exact))
    script_error(lua, "out of memory");
  if (!is_exact)
    script_error(lua,
                 "game:diff can repeat only the buttons on the other build, and this scenario has "
                 "also set a variable, reset the game or stopped inside a frame");
}

static _Noreturn void fail(lua_State *lua, const diff_memory_t *memory) {
  const verdict_t *verdict = &memory->verdict;
  problem_t problem;
  const char *keys = scenario_push_report_path(lua, "diff.keys");
  const char *pictures[] = {scenario_push_report_path(lua, "old.png"),
                            scenario_push_report_path(lua, "new.png"),
                            scenario_push_report_path(lua, "diff.png")};
  scenario_check_saved(lua, keys_save(verdict->route, keys, &problem), keys, &problem);
  script_check(lua, verdict_save_pictures(verdict, pictures[0], pictures[1], pictures[2], &problem),
               &problem);
  for (size_t i = 0; i < COUNT_OF(pictures); i++) scenario_note_written(lua, pictures[i]);
  buffer_t *text = script_text(lua);
  buffer_printf(text, "%s\n", buffer_text(&verdict->text));
  verdict_format_again(&memory->comparison, memory->outcome.seed, keys, text);
  if (verdict->kind == VERDICT_UNSURE) scenario_fail_uncaught(lua, "%s", buffer_text(text));
  scenario_fail(lua, "%s", buffer_text(text));
}

static int push_cost(lua_State *lua, const cost_t *cost) {
  static const char *const names[COST_TOTALS] = {"flash", "ram", "stack", "mean_work",
                                                 "worst_work"};
  lua_newtable(lua);
  for (cost_total_t total = 0; total < COST_TOTALS; total++) {
    lua_newtable(lua);
    script_set_integer(lua, "old", cost->totals[total].figures[OLD]);
    script_set_integer(lua, "new", cost->totals[total].figures[NEW]);
    script_seal_record(lua);
    lua_setfield(lua, -2, names[total]);
  }
  script_seal_record(lua);
  return 1;
}

static int compare_builds(lua_State *lua) {
  static const char *const names[] = {"against", "vars",   "ignore", "buttons",
                                      "depth",   "effort", "shrink"};
  static const resource_kind_t kind = {"comparison", sizeof(diff_memory_t), release_memory};
  scenario_t *scenario = scenario_check_driver(lua);
  script_check_keys(lua, SEARCH_OPTIONS, "option", names, COUNT_OF(names));
  luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
  diff_memory_t *memory = resource_push(lua, &kind);
  read_comparison(lua, memory);
  scenario_count_assertion(lua);

  problem_t problem;
  verdict_t *verdict = &memory->verdict;
  script_check(lua,
               comparison_search(&memory->comparison, scenario->seed, &memory->outcome, &problem) &&
                   verdict_reach(&memory->comparison, &memory->outcome, scenario->heartbeat,
                                 verdict, &problem),
               &problem);
  if (verdict_has_parted(verdict)) fail(lua, memory);
  if (verdict->kind == VERDICT_THIN)
    script_warn(lua, "%s", buffer_text(&verdict->text));
  else
    buffer_printf(&scenario->record->output, "%s\n", buffer_text(&verdict->text));
  cost_t cost = verdict->cost;
  release_memory(memory); /* Its games are large, and the collector does not know it. */
  *memory = (diff_memory_t){0};
  return push_cost(lua, &cost);
}

static const luaL_Reg methods[] = {{"diff(options)", compare_builds}, {NULL, NULL}};

const script_module_t diff_module = {.methods = methods};
