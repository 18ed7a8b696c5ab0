/* `game:measure`. Frames are counted as they pass, and replayed only if `functions` is read. */
#include "script/calls/shared.h"

#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/suggest.h"
#include "game/measure/frame_stats.h"
#include "game/measure/replay_profile.h"

/* The key, in a result's metatable, of its measurement. */
#define MEASUREMENT "measurement"

typedef struct {
  jig_observer_t observer;
  uint64_t last_frame;
  bool went_back;
  frame_stats_t *stats; /* Too large to keep in the script's heap. */
} frame_counter_t;

static void release_counter(void *counter) { free(((frame_counter_t *)counter)->stats); }

static void release_measurement(void *contents) {
  measurement_t *measurement = contents;
  if (measurement->end) jig_snapshot_free(measurement->end);
  profile_free(&measurement->profile);
}

static const resource_kind_t COUNTER = {"counter", sizeof(frame_counter_t), release_counter};
static const resource_kind_t KIND = {MEASUREMENT, sizeof(measurement_t), release_measurement};

measurement_t *measurement_test(lua_State *lua, int index) {
  if (luaL_getmetafield(lua, index, MEASUREMENT) == LUA_TNIL) return NULL;
  measurement_t *measurement = resource_test(lua, -1, &KIND);
  lua_pop(lua, 1);
  return measurement;
}

const profile_t *measurement_profile(lua_State *lua, measurement_t *measurement) {
  if (!measurement->end || measurement->is_profiled)
    return measurement->end ? &measurement->profile : NULL;
  scenario_t *scenario = scenario_of(lua);

  profile_t *profile = &measurement->profile;
  scenario_begin_running(lua, 0);
  measurement->is_profiled = jig_profile(
      measurement->jig, &(profile_request_t){profile, measurement->from_cycle, measurement->end,
                                             .heartbeat = scenario->heartbeat});
  scenario_end_running(lua, false);
  if (!measurement->is_profiled) script_error(lua, "out of memory");
  resource_charge(lua, measurement,
                  profile->function_count * sizeof *profile->functions +
                      profile->line_count * sizeof *profile->lines +
                      profile->stack_count * sizeof *profile->stacks);
  return profile;
}

static void push_cost(lua_State *lua, profile_cost_t cost) {
  lua_createtable(lua, 0, 3);
  script_set_integer(lua, "calls", cost.calls);
  script_set_integer(lua, "self", cost.self);
  script_set_integer(lua, "total", cost.total);
  script_seal_record(lua);
}

/* Gives the table on top a metatable. `measurement` is a stack index, or 0 for none. */
static void attach(lua_State *lua, lua_CFunction on_missing_key, int measurement) {
  lua_createtable(lua, 0, 3);
  lua_pushcfunction(lua, on_missing_key);
  lua_setfield(lua, -2, "__index");
  lua_pushboolean(lua, false);
  lua_setfield(lua, -2, "__metatable");
  if (measurement) {
    lua_pushvalue(lua, measurement);
    lua_setfield(lua, -2, MEASUREMENT);
  }
  lua_setmetatable(lua, -2);
}

/* A function of the game that did not run cost nothing; any other name is a mistake. */
static int find_function(lua_State *lua) {
  if (lua_type(lua, 2) != LUA_TSTRING) return 0;
  const symbols_t *symbols = scenario_symbols(lua);
  buffer_t *name = script_text(lua);
  problem_t problem;
  script_check(lua, profile_resolve(symbols, lua_tostring(lua, 2), name, &problem), &problem);
  lua_pushstring(lua, buffer_text(name));
  if (lua_rawget(lua, 1) == LUA_TNIL) push_cost(lua, (profile_cost_t){0});
  return 1;
}

static void push_functions(lua_State *lua, measurement_t *measurement) {
  const profile_t *profile = measurement_profile(lua, measurement);
  if (!profile)
    script_error(lua, "there are no functions, because the game went back in time inside "
                      "game:measure; restore or explore outside it");
  lua_createtable(lua, 0, (int)profile->function_count);
  for (size_t i = 0; i < profile->function_count; i++) {
    push_cost(lua, profile->functions[i].cost);
    lua_setfield(lua, -2, profile->functions[i].name);
  }
  attach(lua, find_function, 0);
}

static int check_field(lua_State *lua, const char *const *names, size_t count) {
  problem_t problem;
  int index = suggest_choose("field", lua_tostring(lua, 2), names, count, &problem);
  script_check(lua, index >= 0, &problem);
  return index;
}

static int find_statistic(lua_State *lua) {
  static const char *const names[] = {"min", "mean", "p99", "max"};
  if (lua_type(lua, 2) == LUA_TSTRING) check_field(lua, names, COUNT_OF(names));
  return 0;
}

static int find_field(lua_State *lua) {
  static const char *const names[] = {"functions", "frames", "waited", "stack",
                                      "work",      "awake",  "period"};
  if (lua_type(lua, 2) != LUA_TSTRING) return 0;
  measurement_t *measurement = measurement_test(lua, 1);
  if (check_field(lua, names, COUNT_OF(names)) != 0) {
    if (measurement->frames > 0) return 0;
    script_error(lua, "there is no '%s', because no frame ended inside game:measure",
                 lua_tostring(lua, 2));
  }
  lua_pushvalue(lua, 2);
  push_functions(lua, measurement);
  lua_rawset(lua, 1);
  lua_rawget(lua, 1);
  return 1;
}

static void set_spread(lua_State *lua, const char *key, const spread_t *spread, int measurement) {
  if (spread->count == 0) return;
  lua_createtable(lua, 0, 4);
  script_set_integer(lua, "min", spread->min);
  lua_pushnumber(lua, spread_mean(spread));
  lua_setfield(lua, -2, "mean");
  script_set_integer(lua, "p99", spread_percentile(spread, 99));
  script_set_integer(lua, "max", spread->max);
  attach(lua, find_statistic, measurement);
  lua_setfield(lua, -2, key);
}

static void push_result(lua_State *lua, const frame_stats_t *stats, uint16_t stack,
                        int measurement) {
  lua_createtable(lua, 0, 7);
  script_set_integer(lua, "frames", stats->frames);
  script_set_integer(lua, "waited", stats->frames_that_waited);
  script_set_integer(lua, "stack", stack > stats->stack ? stack : stats->stack);
  set_spread(lua, "work", &stats->work, measurement);
  set_spread(lua, "awake", &stats->awake, 0);
  set_spread(lua, "period", &stats->period, 0);
  attach(lua, find_field, measurement);
}

static void warn_of_unrecognised_waiting(scenario_t *scenario) {
  static const char warning[] =
      "no waiting was recognised in the measured frames, so work is the whole period; if the game "
      "does wait, give the scenario work_while, a variable that is not 0 during work";
  texts_add_once(&scenario->record->warnings, warning);
}

static bool count_frame(void *context, const probe_frame_t *frame) {
  frame_counter_t *counter = context;
  counter->went_back |= frame->number != counter->last_frame + 1;
  counter->last_frame = frame->number;
  frame_stats_add(counter->stats, frame);
  return true;
}

static void observe_body(lua_State *lua, jig_t *jig, frame_counter_t *counter) {
  counter->stats = calloc(1, sizeof *counter->stats);
  if (!counter->stats) script_error(lua, "out of memory");
  counter->observer = (jig_observer_t){.on_frame = count_frame, .context = counter};
  counter->last_frame = jig_frame(jig);
  scenario_begin_running(lua, 0); /* Refuses a call from inside a rule. */

  jig_observe(jig, &counter->observer);
  bool returned = scenario_call_body(lua, 2);
  jig_unobserve(jig, &counter->observer);
  if (!returned) lua_error(lua);
  counter->went_back |= jig_frame(jig) != counter->last_frame;
}

static int measure(lua_State *lua) {
  jig_t *jig = scenario_check_game(lua)->jig;
  if (!lua_isfunction(lua, 2)) script_refuse(lua, 2, "what game:measure runs", "a function");
  lua_settop(lua, 2);
  frame_counter_t *counter = resource_push(lua, &COUNTER);
  measurement_t *measurement = resource_push(lua, &KIND);
  int measurement_index = lua_gettop(lua);
  measurement->jig = jig;
  measurement->from_cycle = jig_cycle(jig);
  observe_body(lua, jig, counter);

  const frame_stats_t *stats = counter->stats;
  measurement->frames = stats->frames;
  measurement->work_mean = (uint64_t)llround(spread_mean(&stats->work));
  measurement->work_max = stats->work.max;
  measurement->worst_frame = stats->worst.number;
  if (!counter->went_back && jig_cycle(jig) >= measurement->from_cycle) {
    measurement->end = jig_save(jig);
    if (!measurement->end) script_error(lua, "out of memory");
    resource_charge(lua, measurement, jig_snapshot_size(measurement->end));
  }
  if (stats->frames > 0 && stats->frames_that_waited == 0)
    warn_of_unrecognised_waiting(scenario_of(lua));
  push_result(lua, stats, jig_stack_peak(jig), measurement_index);
  free(counter->stats);
  counter->stats = NULL;
  return 1;
}

static const luaL_Reg methods[] = {{"measure(body)", measure}, {NULL, NULL}};

const script_module_t measure_module = {.methods = methods};
