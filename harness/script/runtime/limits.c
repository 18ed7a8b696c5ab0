/* Stops scripts that would never end, by counting instructions and emulated time. No clock is read,
 * so one stops at the same line on every machine. */
#include "script/runtime/internal.h"

enum {
  STEPS_PER_CHECK = 1000,
  STRING_BYTES_PER_STEP = 64,
  FRAMES_PER_SECOND = 60,
  LONGEST_CALL_SECONDS = 24 * 60 * 60,
};

void runtime_set_limits(lua_State *lua, uint64_t steps, uint64_t seconds) {
  runtime_of(lua)->step_limit = steps;
  running_of(lua)->time.limit = seconds * CYCLES_PER_SECOND;
}

void script_spend(lua_State *lua, uint64_t steps) {
  runtime_t *runtime = runtime_of(lua);
  if (steps >= STEPS_PER_CHECK) heartbeat_beat(runtime->setup.heartbeat);
  runtime->steps += steps + heap_take_string_bytes(runtime->heap) / STRING_BYTES_PER_STEP;
  if (runtime->steps <= runtime->step_limit) return;
  problem_t problem;
  problem_set(&problem, "the script never ends: it took %llu steps of Lua %s",
              (unsigned long long)runtime->step_limit,
              runtime->scenario ? "without running the game\n"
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
  lua_sethook(lua, on_count, LUA_MASKCOUNT, runtime_of(lua)->has_ended ? 1 : STEPS_PER_CHECK);
}

void scenario_game_moved(lua_State *lua) {
  runtime_t *runtime = runtime_of(lua);
  runtime->steps = 0;
  runtime->scenario->moves++;
  heartbeat_beat(runtime->setup.heartbeat);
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
  running_t *running = running_of(lua);
  uint64_t last = running->time.call, longest = running->time.longest_call;
  running->time.spent += last < longest ? last : longest;
  running->time.longest_call = last < longest ? longest : last;
  running->time.call = 0;
  running->time.counted_to = jig_cycle(scenario_of(lua)->jig);

  uint64_t seconds = running->time.limit / CYCLES_PER_SECOND;
  if (running->time.spent > running->time.limit) end_for_time(lua, "it has run", seconds);
  if (seconds < LONGEST_CALL_SECONDS) seconds = LONGEST_CALL_SECONDS;
  if (frames / FRAMES_PER_SECOND > seconds) end_for_time(lua, "this call would run", seconds);
}

void limits_count_time(lua_State *lua) {
  running_t *running = running_of(lua);
  uint64_t before = running->time.counted_to, now = jig_cycle(scenario_of(lua)->jig);
  if (now == before) return;
  /* A loop of the shortest calls must reach the limit too. */
  running->time.call += now > before + CYCLES_PER_MS ? now - before : CYCLES_PER_MS;
  running->time.counted_to = now;
  scenario_game_moved(lua);
}
