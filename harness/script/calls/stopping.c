/* A game that stops while the script goes by time, and so waits for no frame.
 *
 * Some games stop on purpose, at their end. So a stop fails the scenario only if the script has not
 * checked what the game came to, or has rules or a budget that the stop keeps from being checked.
 */
#include "game/jig/silence.h"
#include "script/calls/shared.h"

typedef struct {
  bool has_run;    /* By time, since the last look. */
  uint64_t checks; /* The scenario's count when that run ended. */
  place_t place;
  bool has_warned;
} timed_run_t;

static timed_run_t *last_timed_run(lua_State *lua) {
  static const char key;
  return scenario_state(lua, &key, sizeof(timed_run_t));
}

void stopping_end_timed_run(lua_State *lua, bool failed) {
  scenario_end_running(lua, failed);
  const scenario_t *scenario = scenario_of(lua);
  scenario_end_running(lua, !silence_keeps_budget(scenario->jig, scenario->heartbeat));
  timed_run_t *run = last_timed_run(lua);
  *run = (timed_run_t){
      true, scenario->record->checks, {scenario->file, place_script_line(lua)}, run->has_warned};
}

void stopping_check(lua_State *lua, bool may_be_meant) {
  const scenario_t *scenario = scenario_of(lua);
  jig_t *jig = scenario->jig;
  timed_run_t *run = last_timed_run(lua);
  bool is_seen = scenario->record->checks > run->checks, has_drawn = jig_frame(jig) > 0;
  bool would_fail =
      has_drawn && !may_be_meant && (!is_seen || rules_exist(lua) || jig_has_budget(jig));
  /* A program that never draws, and whose output is checked, is no game. */
  bool would_warn = !run->has_warned && (has_drawn || !is_seen);
  bool has_stopped =
      run->has_run && (would_fail || would_warn) && silence_is_endless(jig, scenario->heartbeat);
  run->has_run = false;
  if (!has_stopped) return;

  buffer_t *text = script_text(lua);
  silence_describe_stop(jig, text);
  if (would_fail) scenario_fail_at(lua, run->place, buffer_text(text));
  script_warn_at(lua, run->place, "a stop", "%s", buffer_text(text));
  run->has_warned = true;
}

void stopping_finish(lua_State *lua) {
  jig_t *jig = scenario_of(lua)->jig;
  const timed_run_t *run = last_timed_run(lua);
  bool has_run = run->has_run;
  stopping_check(lua, false);
  if (has_run && jig_budget(jig).period && silence_cycles(jig) > jig_budget(jig).period)
    script_warn_at(lua, run->place, "a wait",
                   "the period budget did not apply to the last %.3f s, in which the game drew "
                   "nothing and waited",
                   (double)silence_cycles(jig) / CYCLES_PER_SECOND);
}
