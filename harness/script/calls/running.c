/* The calls that press buttons and run the game. */

#include "base/array.h"
#include "script/calls/shared.h"
#include "script/views/suspects.h"

enum { DEFAULT_WITHIN = 600, MS_PER_SLICE = 1000 };

/* ---- Buttons ---- */

static uint8_t check_some_buttons(lua_State *lua) {
  if (lua_gettop(lua) == 1) script_error(lua, "name at least one button, such as \"a\"");
  return script_check_buttons(lua, 2);
}

/* The buttons that have gone down since the game last moved. */
static uint8_t *unseen_presses(lua_State *lua) {
  static const char key;
  struct {
    uint64_t moves;
    uint8_t buttons;
  } *presses = scenario_state(lua, &key, sizeof *presses);
  if (presses->moves != scenario_of(lua)->moves) presses->buttons = 0;
  presses->moves = scenario_of(lua)->moves;
  return &presses->buttons;
}

static int hold(lua_State *lua) {
  jig_t *jig = scenario_check_driver(lua)->jig;
  uint8_t buttons = check_some_buttons(lua);
  *unseen_presses(lua) |= buttons & ~jig_buttons(jig);
  jig_set_buttons(jig, jig_buttons(jig) | buttons);
  return 0;
}

static int release(lua_State *lua) {
  jig_t *jig = scenario_check_driver(lua)->jig;
  uint8_t buttons = lua_gettop(lua) == 1 ? ALL_BUTTONS : script_check_buttons(lua, 2);
  uint8_t unseen = *unseen_presses(lua) & buttons;
  if (unseen)
    script_warn(lua, "the game never saw %s, since it did not run between hold and release",
                keys_label(unseen).text);
  *unseen_presses(lua) &= (uint8_t)~buttons;
  jig_set_buttons(jig, jig_buttons(jig) & (uint8_t)~buttons);
  return 0;
}

static int tap(lua_State *lua) {
  jig_t *jig = scenario_check_game(lua)->jig;
  uint8_t buttons = check_some_buttons(lua), held = buttons & jig_buttons(jig);
  scenario_begin_running(lua, 2);
  jig_tap_t plan = jig_plan_tap(jig, buttons);
  if (held == buttons)
    script_warn(lua, "%s is held already, so this tap presses nothing", keys_label(held).text);
  if (plan.is_too_late)
    script_warn(lua,
                "this tap is lost: the game has read its buttons in this frame already; finish "
                "the frame with game:run() first");
  scenario_end_running(lua, !jig_tap(jig, buttons, plan));
  return 0;
}

/* ---- Time ---- */

static int run(lua_State *lua) {
  jig_t *jig = scenario_check_game(lua)->jig;
  /* A nil is more likely a misspelt constant than a way to ask for one frame. */
  lua_Integer frames =
      lua_isnone(lua, 2) ? 1 : script_check_integer(lua, 2, "the frames to run", 0, LUA_MAXINTEGER);
  scenario_begin_running(lua, (uint64_t)frames);
  bool failed = false;
  for (lua_Integer i = 0; i < frames && !failed; i++) failed = jig_run_frame(jig) == JIG_FAILED;
  scenario_end_running(lua, failed);
  return 0;
}

static int run_ms(lua_State *lua) {
  jig_t *jig = scenario_check_game(lua)->jig;
  uint32_t ms = (uint32_t)script_check_integer(lua, 2, "the milliseconds to run", 0, UINT32_MAX);
  scenario_begin_running(lua, keys_frames_in_ms(ms));
  /* In slices, to show progress while a game draws nothing. */
  for (uint32_t slice; ms > 0; ms -= slice) {
    slice = ms < MS_PER_SLICE ? ms : MS_PER_SLICE;
    stopping_end_timed_run(lua, jig_run_ms(jig, slice) == JIG_FAILED);
  }
  return 0;
}

/* ---- Waits ---- */

static lua_Integer check_within(lua_State *lua, int index) {
  static const char *const names[] = {"within"};
  if (lua_isnoneornil(lua, index)) return DEFAULT_WITHIN;
  script_check_keys(lua, index, "option", names, COUNT_OF(names));
  return script_integer_field(lua, index, "within", DEFAULT_WITHIN, 0, LUA_MAXINTEGER);
}

static _Noreturn void fail_wait(lua_State *lua, lua_Integer frames, const char *outcome) {
  buffer_t *text = script_text(lua);
  buffer_printf(text, "waited %lld frame%s, and %s", frames, PLURAL(frames), outcome);
  readings_describe(lua, text);
  suspects_of(lua)->has_failed = true;
  scenario_fail(lua, "%s", buffer_text(text));
}

static bool passes_test(lua_State *lua, int test) {
  lua_pushvalue(lua, test);
  lua_pushvalue(lua, 1);
  lua_call(lua, 1, 1);
  if (!lua_isboolean(lua, -1))
    script_refuse(lua, -1, "what run_until's test returns", "a boolean (0 is true in Lua)");
  bool passes = lua_toboolean(lua, -1);
  lua_pop(lua, 1);
  return passes;
}

static int run_until(lua_State *lua) {
  const scenario_t *scenario = scenario_check_game(lua);
  if (!lua_isfunction(lua, 2)) script_refuse(lua, 2, "run_until's test", "a function");
  lua_Integer within = check_within(lua, 3), frames = 0;
  scenario_count_assertion(lua);
  scenario_begin_running(lua, (uint64_t)within);
  for (; !passes_test(lua, 2); frames++) {
    if (frames == within) fail_wait(lua, within, "the test never came true");
    scenario_of(lua)->caller = lua; /* The test may have run the game from a coroutine. */
    scenario_end_running(lua, jig_run_frame(scenario->jig) == JIG_FAILED);
  }
  lua_pushinteger(lua, frames);
  return 1;
}

static int run_to(lua_State *lua) {
  jig_t *jig = scenario_check_game(lua)->jig;
  const char *name = script_check_string(lua, 2, "run_to's goal", "a function's name");
  lua_Integer within = check_within(lua, 3);
  bool entries[FLASH_WORDS] = {0};
  problem_t problem;
  script_check(lua, symbols_mark_entries(scenario_symbols(lua), name, entries, &problem), &problem);
  scenario_count_assertion(lua);
  scenario_begin_running(lua, (uint64_t)within);
  uint64_t began = jig_frame(jig);
  jig_stop_t stop = jig_run_to(jig, entries, (uint64_t)within);
  scenario_end_running(lua, stop == JIG_FAILED);
  if (stop != JIG_BREAKPOINT)
    fail_wait(lua, within, lua_pushfstring(lua, "%s was never entered", name));
  lua_pushinteger(lua, (lua_Integer)(jig_frame(jig) - began));
  return 1;
}

static const luaL_Reg methods[] = {{"hold(...)", hold},
                                   {"release(...)", release},
                                   {"tap(...)", tap},
                                   {"run(frames)", run},
                                   {"run_ms(ms)", run_ms},
                                   {"run_until(test, options)", run_until},
                                   {"run_to(name, options)", run_to},

                                   {NULL, NULL}};

const script_module_t running_module = {.methods = methods, .finish = stopping_finish};
