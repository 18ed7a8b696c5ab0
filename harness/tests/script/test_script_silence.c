/* Games that stop, games that only wait, and games that read their buttons seldom. */
#include "ardujig.h"
#include "tests/support/scripts.h"

#define STOPPER TEST_FIRMWARE "stopper.elf"
#define FATE(name) "game:run(3) game.vars.fate = '" name "'\n"
#define PERIOD "game:run(2) game:budget { period = 300000 } "
#define CHECKED " expect(game.frame):at_least(3)"

static const struct {
  const char *body;
  result_status_t status;
  const char *message; /* Of the failure, or else of the only warning; NULL for none. */
} SILENCES[] = {
    {FATE("HALTING") "game:run_ms(200)", RESULT_FAILED,
     "stopped after frame 3, in meet_fate (stopper.c:"},
    {FATE("COUNTING") "game:play '200ms\\n'", RESULT_FAILED, " < meet_fate (stopper.c:"},
    {FATE("SLEEPING") "for _ = 1, 50 do game:run_ms(4) end", RESULT_FAILED, " < main (stopper.c:"},
    {"local start = game:save() " FATE("HALTING") "game:run_ms(200) game:restore(start)",
     RESULT_FAILED, "the game stopped"},
    {"game:always('r', function() return true end)" FATE("HALTING") "game:run_ms(200)" CHECKED,
     RESULT_FAILED, "the game stopped"},
    {PERIOD FATE("HALTING") "game:run_ms(50) game:budget {}", RESULT_FAILED, "period budget"},
    {PERIOD FATE("LOADING") "game:run_ms(500)", RESULT_FAILED, "period budget broken in frame 6"},
    {"game:run(2) game:budget { work = 99999 }" FATE("LOADING") "game:run_ms(500)", RESULT_FAILED,
     "the frame has not ended yet; the program is in "},
    {"game:run(2) game:budget { stack = 1 } game:run_ms(1)", RESULT_FAILED, "stack budget"},

    {FATE("HALTING") "game:run_ms(200)" CHECKED, RESULT_PASSED, "test.lua:3: the game stopped"},
    {FATE("HALTING") "game:run_ms(200) game:reset() game:run()", RESULT_PASSED, "the game stopped"},
    {PERIOD FATE("AWAITING_A") "game:run_ms(500)", RESULT_PASSED, "period budget did not apply"},

    {FATE("AWAITING_A") "game:run_ms(3000)", RESULT_PASSED, NULL},
    {FATE("AWAITING_B_ASLEEP") "game:run_ms(3000)", RESULT_PASSED, NULL},
    {FATE("LOADING") "game:run_ms(500)", RESULT_PASSED, NULL},
    {FATE("SLEEPING") "game:run_ms(500) game.vars.fate = 'DRAWING' game:run()", RESULT_PASSED,
     NULL},
    {PERIOD "game:run_ms(1005)", RESULT_PASSED, NULL},
};

START_TEST(a_stop_is_told_from_a_wait) {
  script_options.firmware = STOPPER;
  const result_t *result = run_body("", SILENCES[_i].body);
  const char *message = SILENCES[_i].message;
  bool passes = SILENCES[_i].status == RESULT_PASSED;
  assert_outcome(result, SILENCES[_i].status, passes ? NULL : message);
  ck_assert_uint_eq(result->run.warnings.count, passes && message);
  if (passes && message) assert_contains(result->run.warnings.items[0].data, message);
  if (_i == 0) ck_assert_uint_eq(result->run.line, 3);
}
END_TEST

static ardujig_t *meet_fate(int fate, ardujig_budget_t budget, uint32_t ms) {
  ardujig_t *game = ardujig_open(STOPPER, NULL);
  ardujig_run(game, 2);
  ardujig_budget(game, budget);
  ardujig_run(game, 1);
  ardujig_set(game, "fate", fate);
  ardujig_run_ms(game, ms);
  return game;
}

START_TEST(a_test_in_c_hears_of_a_stop) {
  enum { HALTING = 1, AWAITING_A = 4 };
  ardujig_t *games[] = {meet_fate(HALTING, (ardujig_budget_t){.period = 300000}, 100),
                        meet_fate(HALTING, (ardujig_budget_t){.stack = 99}, 2500),
                        meet_fate(HALTING, (ardujig_budget_t){0}, 2500),
                        meet_fate(AWAITING_A, (ardujig_budget_t){.period = 300000}, 2500)};
  for (size_t i = 0; i < 3; i++) {
    ck_assert_int_eq(ardujig_status(games[i]), i < 2 ? ARDUJIG_FAILED : ARDUJIG_OK);
    const char *said = i < 2 ? ardujig_message(games[i]) : ardujig_warnings(games[i]);
    assert_contains(said, "the game stopped after frame 3, in meet_fate");
  }
  ardujig_t *waiting = games[3];
  ck_assert_int_eq(ardujig_status(waiting), ARDUJIG_OK);
  ck_assert_str_eq(ardujig_warnings(waiting), "");
  ardujig_budget(waiting, (ardujig_budget_t){.work = 1});
  assert_contains(ardujig_warnings(waiting), "the budget was never checked");
  ardujig_start_measuring(waiting);
  ardujig_measurement(waiting);
  assert_contains(ardujig_message(waiting), "nothing to measure");
  for (size_t i = 0; i < COUNT_OF(games); i++) ardujig_close(games[i]);
}
END_TEST

START_TEST(a_run_with_no_script_tells_of_a_stop) {
  const char *keys = scratch_text("b.keys", "3\n200ms down\n");
  outcome_t outcome = shell("$ARDUJIG run " STOPPER " --keys %s", keys);
  assert_contains(outcome.output, "more work than that, before the game stopped\n");
  assert_contains(outcome.output, "\nwarning: the game stopped after frame 3, in ");
  outcome = shell("$ARDUJIG run " TEST_FIRMWARE "asks_for_b.elf --no-presses --seconds 1");
  ck_assert_ptr_null(strstr(outcome.output, "stopped"));
}
END_TEST

START_TEST(a_tap_registers_once_at_any_gap_and_phase) {
  for (int gap = 1; gap <= 7; gap += gap < 3 ? 1 : 4) {
    for (uint64_t phase = 0; phase < (uint64_t)gap; phase++) {
      ardujig_t *game = ardujig_open(TEST_FIRMWARE "slow_reader.elf", NULL);
      ardujig_run(game, 1);
      ardujig_set(game, "gap", gap);
      ardujig_run(game, phase);
      for (int taps = 1; taps <= 3; taps++) {
        ck_assert(ardujig_tap(game, ARDUJIG_A));
        ck_assert_int_eq(ardujig_get_integer(game, "presses"), taps);
      }
      if (gap == 1) ck_assert_uint_eq(ardujig_frame(game), 7);
      ardujig_close(game);
    }
  }
}
END_TEST

#define TAKES_TWO "game:tap('a') expect(game.frame):equals(4)"

START_TEST(a_tap_takes_two_frames_in_other_games) {
  static const script_case_t cases[] = {
      {"", "game:run(2) game.vars.deaf = 3 " TAKES_TWO, RESULT_PASSED, NULL},
      {"", "game:run(2) game.vars.deaf_after_press = 4 " TAKES_TWO, RESULT_PASSED, NULL},
      {"", "game:run(2) game.vars.gap, game.vars.glances = 3, true " TAKES_TWO, RESULT_PASSED,
       NULL},
      {"", "game:run(2) game.vars.deaf = 99 " TAKES_TWO, RESULT_PASSED, NULL},
      {"",
       "game:run(2) game.vars.gap = 3 game:tap('a') expect(tostring(game.inputs)):contains "
       "'\\n2\\n2 a\\n3\\n'",
       RESULT_PASSED, NULL},
  };
  script_options.firmware = TEST_FIRMWARE "slow_reader.elf";
  assert_cases(cases, COUNT_OF(cases));
  const result_t *result = run_body("", "game:run() game:run_ms(15) game:tap('a')");
  assert_contains(result->run.warnings.items[0].data, "this tap is lost");
  result = run_body("", "game:hold('a') game:run() game:tap('a')");
  assert_contains(result->run.warnings.items[0].data, "a is held already");
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, a_stop_is_told_from_a_wait, 0, COUNT_OF(SILENCES));
  tcase_add_test(tests, a_test_in_c_hears_of_a_stop);
  tcase_add_test(tests, a_run_with_no_script_tells_of_a_stop);
  tcase_add_test(tests, a_tap_registers_once_at_any_gap_and_phase);
  tcase_add_test(tests, a_tap_takes_two_frames_in_other_games);
}
