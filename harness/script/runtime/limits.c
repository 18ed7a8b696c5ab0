/* Stops scripts that would never end, by counting instructions and emulated time. No clock is read,
 * so one stops at the same line on every machine. */
#include "script/runtime/internal.h"

enum {
  STEPS_PER_CHECK = 1000,
  STRING_BYTES_PER_STEP = 64,
  FRAMES_PER_SECOND = 60,
  LONGEST_CALL_SECONDS = 24 * 60 * 60,
};

static void report_progress(const script_t *script) {
  const script_options_t *options = session_options(script->session);
  if (options->on_progress) options->on_progress(options->context);
}

void script_spend(lua_State *lua, uint64_t steps) {
  script_t *script = script_of(lua);
  if (steps >= STEPS_PER_CHECK) report_progress(script);
  script->steps += steps + heap_take_string_bytes(script->heap) / STRING_BYTES_PER_STEP;
  if (script->steps <= script->step_limit) return;
  problem_t problem;
  problem_set(&problem, "the script never ends: it took %llu steps of Lua %s",
              (unsigned long long)script->step_limit,
              script->run ? "without running the game\n"
                            "if it needs more, raise the scenario's 'step_limit' option"
                          : "at its top level");
  script_end(lua, RESULT_ERROR, (place_t){0}, problem.message);
}

static void on_count(lua_State *lua, lua_Debug *frame) {
  (void)frame;
  script_check_alive(lua);
  script_spend(lua, (uint64_t)lua_gethookcount(lua));
}

void limits_watch(lua_State *lua) {
  lua_sethook(lua, on_count, LUA_MASKCOUNT, script_of(lua)->has_ended ? 1 : STEPS_PER_CHECK);
}

void scenario_game_moved(lua_State *lua) {
  script_t *script = script_of(lua);
  script->steps = 0;
  script->run->moves++;
  report_progress(script);
}

static _Noreturn void end_for_time(lua_State *lua, const char *cause, uint64_t seconds) {
  problem_t problem;
  problem_set(&problem,
              "the script never ends: %s the game for more than %llu emulated seconds\n"
              "if it needs more, raise the scenario's 'time_limit' option",
              cause, (unsigned long long)seconds);
  script_end(lua, RESULT_ERROR, (place_t){0}, problem.message);
}

/* One long call, such as game:run(1000000), plainly ends, so the longest is left out of the sum. */
void limits_begin_call(lua_State *lua, uint64_t frames) {
  run_t *run = run_of(lua);
  uint64_t last = run->time.call, longest = run->time.longest_call;
  run->time.spent += last < longest ? last : longest;
  run->time.longest_call = last < longest ? longest : last;
  run->time.call = 0;
  run->time.counted_to = jig_cycle(run->scenario.jig);

  uint64_t seconds = run->time.limit / CYCLES_PER_SECOND;
  if (run->time.spent > run->time.limit) end_for_time(lua, "it has run", seconds);
  if (seconds < LONGEST_CALL_SECONDS) seconds = LONGEST_CALL_SECONDS;
  if (frames / FRAMES_PER_SECOND > seconds) end_for_time(lua, "this call would run", seconds);
}

void limits_count_time(lua_State *lua) {
  run_t *run = run_of(lua);
  uint64_t before = run->time.counted_to, now = jig_cycle(run->scenario.jig);
  if (now == before) return;
  /* A loop of the shortest calls must reach the limit too. */
  run->time.call += now > before + CYCLES_PER_MS ? now - before : CYCLES_PER_MS;
  run->time.counted_to = now;
  scenario_game_moved(lua);
}
