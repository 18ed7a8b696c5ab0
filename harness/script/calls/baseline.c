/* expect(v):no_slower_than(baseline, percent). */
#include "formats/baseline.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "game/measure/growth.h"
#include "game/measure/replay_profile.h"
#include "os/file.h"
#include "script/calls/expect.h"
#include "script/calls/shared.h"

typedef struct {
  baseline_t expected, actual;
} comparison_t;

static void release(void *contents) {
  comparison_t *comparison = contents;
  baseline_free(&comparison->expected);
  baseline_free(&comparison->actual);
}

static const resource_kind_t COMPARISON = {"comparison", sizeof(comparison_t), release};

static uint64_t pop_cycles(lua_State *lua) {
  lua_Number cycles = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : -1;
  if (!(cycles >= 0 && cycles < 0x1p53))
    script_error(lua, "no_slower_than needs the result of game:measure, its work, awake or "
                      "period, or a number of cycles");
  lua_pop(lua, 1);
  return (uint64_t)llround(cycles);
}

static uint64_t figure_of(lua_State *lua, int value, const char *name) {
  if (lua_istable(lua, value))
    lua_getfield(lua, value, name);
  else
    lua_pushvalue(lua, value);
  return pop_cycles(lua);
}

static baseline_t figures_of(lua_State *lua, int value, const measurement_t *measurement) {
  if (!measurement)
    return (baseline_t){1, figure_of(lua, value, "mean"), .max = figure_of(lua, value, "max")};
  if (measurement->frames == 0)
    script_error(lua, "there is nothing to compare, because no frame ended inside game:measure");
  return (baseline_t){measurement->frames, measurement->work_mean, .max = measurement->work_max};
}

static update_outcome_t settle(const update_t *update, bool may_write, problem_t *problem) {
  baseline_t *actual = update->wanted, stored;
  if (may_write)
    return baseline_save(actual, update->path, problem) ? UPDATE_WROTE : UPDATE_REFUSED;
  bool agrees = baseline_load(&stored, update->path, problem) && stored.mean == actual->mean &&
                stored.max == actual->max;
  baseline_free(&stored);
  return agrees ? UPDATE_KEPT : UPDATE_DISAGREES;
}

static void update(lua_State *lua, const char *path, measurement_t *measurement,
                   baseline_t *actual) {
  const profile_t *profile = measurement ? measurement_profile(lua, measurement) : NULL;
  for (size_t i = 0; profile && i < profile->function_count; i++) {
    const profile_function_t *function = &profile->functions[i];
    if (profile_work(function) > 0 &&
        !baseline_add(actual, function->name, function->cost.calls, profile_work(function)))
      script_error(lua, "out of memory");
  }
  updating_apply(lua, &(update_t){path, actual, settle});
}

static void record(lua_State *lua, const char *path, const baseline_t *expected,
                   const baseline_t *actual) {
  result_baseline_t *entry = result_add_baseline(scenario_of(lua)->record);
  if (!entry) script_error(lua, "out of memory");
  *entry = (result_baseline_t){.expected_mean = expected->mean,
                               .expected_max = expected->max,
                               .mean = actual->mean,
                               .max = actual->max};
  buffer_printf(&entry->path, "%s", path);
}

static bool is_slower(uint64_t actual, uint64_t expected, double percent) {
  return ((double)actual - (double)expected) * 100 > (double)expected * percent;
}

static void describe_figure(const char *name, uint64_t actual, uint64_t expected, buffer_t *text) {
  buffer_printf(text, "%s of %" PRIu64 " cycles against %" PRIu64, name, actual, expected);
  if (expected > 0)
    buffer_printf(text, " (%+.2f%%)", ((double)actual / (double)expected - 1) * 100);
}

static uint64_t scaled(uint64_t count, double factor) {
  return (uint64_t)llround(fmin((double)count * factor, 0x1p53));
}

/* Sets a profile of that many frames against as many of the baseline's. False if nothing grew. */
static bool describe_growth(const baseline_t *expected, const profile_t *now, uint64_t frames,
                            const char *heading, buffer_t *text) {
  double factor = (double)frames / (double)expected->frames;
  profile_t then = {.cycles = scaled(expected->mean, (double)frames),
                    .functions = calloc(expected->count, sizeof *then.functions),
                    .function_count = expected->count};
  if (!then.functions) return false;
  for (size_t i = 0; i < expected->count; i++) {
    const baseline_function_t *function = &expected->functions[i];
    then.functions[i] =
        (profile_function_t){function->name, .cost = {scaled(function->calls, factor),
                                                      .total = scaled(function->work, factor)}};
  }
  bool has_grown = growth_exists(&then, now);
  if (has_grown) {
    buffer_printf(text, "\n%s", heading);
    growth_describe(&then, now, frames, text);
  }
  free(then.functions);
  return has_grown;
}

/* The same work can fall into other frames, as an interrupt does when the timing shifts. */
static void describe_worst_frame(const scenario_t *scenario, const measurement_t *measurement,
                                 const baseline_t *expected, buffer_t *text) {
  scoped_profile_t worst = {0};
  buffer_printf(text, "\nmore of the work now falls in frame %" PRIu64, measurement->worst_frame);
  if (jig_profile(measurement->jig, &(profile_request_t){.end = measurement->end,
                                                         .of_frame = &worst,
                                                         .frame = measurement->worst_frame,
                                                         .heartbeat = scenario->heartbeat}))
    describe_growth(expected, &worst, 1, "what it does beyond the baseline's average frame:", text);
}

_Noreturn static void fail(lua_State *lua, const char *path, double percent,
                           measurement_t *measurement, const comparison_t *comparison) {
  const baseline_t *expected = &comparison->expected, *actual = &comparison->actual;
  const profile_t *profile =
      measurement && expected->count > 0 ? measurement_profile(lua, measurement) : NULL;
  buffer_t *text = script_text(lua);
  buffer_printf(text, "expected at most %g%% slower than %s, got ", percent, path);
  describe_figure("a mean", actual->mean, expected->mean, text);
  describe_figure(" and a max", actual->max, expected->max, text);
  if (actual->frames != expected->frames)
    buffer_printf(text, "\nthe baseline is of %" PRIu64 " frame%s, and this is of %" PRIu64,
                  expected->frames, PLURAL(expected->frames), actual->frames);
  bool has_grown =
      profile &&
      describe_growth(expected, profile, actual->frames,
                      "what got slower (cycles in an average frame, calls in all):", text);
  if (profile && actual->max > expected->max && (!has_grown || actual->mean <= expected->mean))
    describe_worst_frame(scenario_of(lua), measurement, expected, text);
  expect_fail(lua, "%s\nto accept it, run with --update", buffer_text(text));
}

static int no_slower_than(lua_State *lua) {
  expect_push_value(lua);
  int value = lua_gettop(lua);
  double percent = lua_isnil(lua, 3) ? 0 : lua_tonumber(lua, 3);
  if ((!lua_isnil(lua, 3) && lua_type(lua, 3) != LUA_TNUMBER) || !(percent >= 0))
    script_refuse(lua, 3, "the percent", "a number from 0 up");
  const char *path = script_push_path(lua, 2);
  measurement_t *measurement = measurement_test(lua, value);
  comparison_t *comparison = resource_push(lua, &COMPARISON);
  baseline_t *expected = &comparison->expected, *actual = &comparison->actual;
  *actual = figures_of(lua, value, measurement);

  problem_t problem;
  bool loaded = baseline_load(expected, path, &problem);
  if (loaded) record(lua, path, expected, actual);
  if (scenario_of(lua)->may_update)
    update(lua, path, measurement, actual);
  else if (!loaded && !file_exists(path))
    scenario_fail_uncaught(lua, "the baseline %s is missing; %s", path, updating_advice(lua));
  else if (!loaded)
    script_error(lua, "%s", problem.message);
  else if (is_slower(actual->mean, expected->mean, percent) ||
           is_slower(actual->max, expected->max, percent))
    fail(lua, path, percent, measurement, comparison);
  return expect_met(lua);
}

static const luaL_Reg matchers[] = {{"no_slower_than(baseline, percent)", no_slower_than},
                                    {NULL, NULL}};

const script_module_t baseline_module = {.matchers = matchers};
