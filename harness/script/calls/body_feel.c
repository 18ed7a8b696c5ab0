/* `body:measure_run` and `body:measure_jump`. */
#include <math.h>

#include "game/physics/feel.h"
#include "script/calls/body.h"

typedef struct {
  experiment_fault_t fault;
  body_state_t start;
  bool has_run;
  run_feel_t run;
  jump_feel_t jump;
} measured_t;

static void release(void *contents) { experiment_fault_free(&((measured_t *)contents)->fault); }

/* A fault fails the scenario where it happened, so that the trace shows it. */
static const measured_t *measure(lua_State *lua, bool is_jump) {
  scenario_of(lua)->has_measured_body = true;
  static const resource_kind_t kind = {"measurement", sizeof(measured_t), release};
  script_body_t body;
  script_body_open(lua, &body);
  if (is_jump && !body.body.has_y) script_error(lua, "to jump, the body needs a 'y'");
  measured_t *measured = resource_push(lua, &kind);

  experiment_t experiment = experiment_begin(body.jig, &body.body);
  experiment.fault = &measured->fault;
  measured->start = experiment.now;
  tracks_t tracks;
  tracks_find(&experiment, &tracks);
  if (is_jump)
    feel_measure_jump(&experiment, &tracks, &measured->jump);
  else
    measured->has_run = feel_measure_run(&experiment, &tracks, &measured->run);
  tracks_free(&tracks);
  script_body_check(&body, experiment_end(&experiment));

  if (measured->fault.moment.machine) jig_restore(body.jig, measured->fault.moment.machine);
  scenario_game_moved(lua);
  if (measured->fault.moment.machine)
    scenario_fail(lua, "%s\nit happened in an experiment on the body",
                  buffer_text(&measured->fault.text));
  if (is_jump && !tracks.can_rest)
    scenario_fail(lua,
                  "the body does not come to rest from (%g, %g), so it has nothing to jump from",
                  measured->start.x, measured->start.y);
  return measured;
}

/* What could not be measured is false. */
static void push_figure(lua_State *lua, double value) {
  if (isnan(value))
    lua_pushboolean(lua, false);
  else if (value == floor(value))
    lua_pushinteger(lua, (lua_Integer)value);
  else
    lua_pushnumber(lua, value);
}

static void push_figures(lua_State *lua, const feel_figure_t *figures, const void *feel) {
  lua_newtable(lua);
  script_seal_record(lua);
  for (const feel_figure_t *figure = figures; figure->name; figure++) {
    push_figure(lua, feel_value(figure, feel));
    lua_setfield(lua, -2, figure->name);
  }
}

static void set_list(lua_State *lua, const char *name, const double *values, int count) {
  lua_createtable(lua, count, 0);
  for (int i = 0; i < count; i++) {
    push_figure(lua, feel_round(values[i]));
    lua_rawseti(lua, -2, i + 1);
  }
  lua_setfield(lua, -2, name);
}

static int measure_run(lua_State *lua) {
  const measured_t *measured = measure(lua, false);
  if (!measured->has_run)
    scenario_fail(lua, "neither left nor right moves the body from (%g, %g); is the game in play?",
                  measured->start.x, measured->start.y);
  push_figures(lua, run_figures, &measured->run);
  set_list(lua, "steps", measured->run.steps, measured->run.step_count);
  return 1;
}

static int measure_jump(lua_State *lua) {
  const measured_t *measured = measure(lua, true);
  const jump_feel_t *jump = &measured->jump;
  if (!jump->button)
    scenario_fail(lua, "no button makes the body jump near (%g, %g); is the game in play?",
                  measured->start.x, measured->start.y);
  push_figures(lua, jump_figures, jump);
  lua_pushstring(lua, keys_label(jump->button).text);
  lua_setfield(lua, -2, "button");
  set_list(lua, "heights", jump->heights, jump->press_count);
  set_list(lua, "air_times", jump->air_times, jump->press_count);
  return 1;
}

static void add_methods(lua_State *lua) {
  static const luaL_Reg methods[] = {
      {"measure_run()", measure_run}, {"measure_jump()", measure_jump}, {NULL, NULL}};
  class_define(lua, BODY_CLASS, NULL, methods, NULL);
}

const script_module_t body_feel_module = {.open = add_methods};
