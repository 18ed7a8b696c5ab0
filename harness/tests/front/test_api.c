/* ardujig.h, as a user meets it. */
#include "tests/support/games.h"

static ardujig_t *start_doors(void) {
  ardujig_t *game = ardujig_open("build/firmware/doors.elf", NULL);
  ardujig_tap(game, ARDUJIG_A);
  assert_ok(game);
  return game;
}

START_TEST(a_game_that_cannot_open_says_why_and_does_nothing) {
  const struct {
    const char *path;
    ardujig_options_t options;
    const char *why;
  } cases[] = {
      {"absent.elf", {0}, "absent.elf: cannot read"},
      {"build/firmware/doors.elf",
       {.allow = (const char *[]){"bad-rite", NULL}},
       "did you mean 'bad-write'"},
      {"build/firmware/doors.elf", {.frame_end = "mian"}, "frame_end: "},
      {"build/firmware/doors.elf", {.work_while = "nothing"}, "work_while: "},
      {"build/firmware/doors.elf",
       {.eeprom = scratch_text("empty", "")},
       "the EEPROM image is empty"},
  };
  ardujig_t *game = ardujig_open(cases[_i].path, &cases[_i].options);
  ardujig_clear(game);
  ck_assert(!ardujig_tap(game, ARDUJIG_A) && !ardujig_pixel(game, 0, 0) && !ardujig_save(game));
  ck_assert_uint_eq(ardujig_frame(game), 0);
  assert_stopped(game, ARDUJIG_ERROR, cases[_i].why);
  ardujig_close(game);
}
END_TEST

START_TEST(the_first_mistake_sticks) {
  ardujig_t *game = start_doors();
  ardujig_get(game, "hero.z");
  ardujig_get(game, "herro");
  ck_assert(!ardujig_run(game, 5));
  ck_assert_uint_eq(ardujig_frame(game), 2);
  assert_stopped(game, ARDUJIG_ERROR, "'z'");
  ck_assert(ardujig_run(game, 5));
  ardujig_close(game);
  ck_assert_str_eq(ardujig_message(NULL), "out of memory");
}
END_TEST

START_TEST(variables_are_read_and_written_by_type) {
  ardujig_t *game = start_doors();
  ardujig_set(game, "hero.x", 30.5);
  ck_assert_double_eq(ardujig_get(game, "hero.x"), 30.5);
  assert_contains(ardujig_get_text(game, "hero"), "x = 30.5");

  ardujig_declare(game, "spare", 0x900, "i16");
  ardujig_poke(game, ARDUJIG_DATA, 0x900, "\xFE\xFF", 2);
  ck_assert_int_eq(ardujig_get_integer(game, "spare"), -2);
  assert_ok(game);

  ardujig_set(game, "spare", 40000);
  assert_stopped(game, ARDUJIG_ERROR, "spare: ");
  ardujig_get(game, "hero");
  assert_stopped(game, ARDUJIG_ERROR, "not a number");
  ardujig_get_integer(game, "hero.x");
  assert_stopped(game, ARDUJIG_ERROR, "not an integer");
  ardujig_peek(game, ARDUJIG_EEPROM, 1023, (uint8_t[2]){0}, 2);
  assert_stopped(game, ARDUJIG_ERROR, "do not lie in EEPROM");
  ardujig_poke(game, ARDUJIG_FLASH, 0, "", 1);
  assert_stopped(game, ARDUJIG_ERROR, "cannot be written");
  ardujig_close(game);
}
END_TEST

static bool is_left_of(ardujig_t *game, void *x) {
  return ardujig_get(game, "hero.x") < *(double *)x;
}

static bool runs_the_game(ardujig_t *game, void *context) {
  (void)context;
  return ardujig_run(game, 1);
}

START_TEST(rules_and_waits_fail_with_the_frame_and_the_buttons) {
  ardujig_t *game = start_doors();
  ardujig_set(game, "hero.x", 30);
  ardujig_always(game, "stays west", is_left_of, &(double){35});
  ardujig_hold(game, ARDUJIG_RIGHT);
  ardujig_run(game, 20);
  assert_stopped(game, ARDUJIG_FAILED,
                 "broke the rule \"stays west\"\nframe 7, holding right since frame 2");

  ardujig_release(game, ARDUJIG_ALL_BUTTONS);
  ardujig_set(game, "hero.x", 30);
  ardujig_run_until(game, is_left_of, &(double){10}, 3);
  assert_stopped(game, ARDUJIG_FAILED, "still false after 3 frames\nframe 10");
  ardujig_run_until(game, runs_the_game, NULL, 3);
  assert_stopped(game, ARDUJIG_ERROR, "not drive it");
  ardujig_hold(game, 64);
  assert_stopped(game, ARDUJIG_ERROR, "0x40 is not a set of buttons");
  ardujig_close(game);
}
END_TEST

START_TEST(each_budget_holds_at_its_limit_and_breaks_below) {
  ardujig_t *game = start_doors();
  ardujig_snapshot_t *start = ardujig_save(game);
  ardujig_start_measuring(game);
  ardujig_run(game, 4);
  ardujig_measurement_t measured = ardujig_measurement(game);
  ck_assert_uint_eq(measured.frames, 4);

  ardujig_budget_t budget = {measured.work.max, measured.period.max, measured.stack};
  ardujig_restore(game, start);
  ardujig_budget(game, budget);
  ck_assert(ardujig_run(game, 4));

  uint64_t *limits[] = {&budget.work, &budget.period, &budget.stack};
  --*limits[_i];
  ardujig_restore(game, start);
  ardujig_budget(game, budget);
  ardujig_run(game, 4);
  assert_contains(ardujig_message(game), ((const char *[]){"work", "period", "stack"})[_i]);
  assert_stopped(game, ARDUJIG_FAILED, "(1 over)");
  ardujig_close(game);
  ardujig_snapshot_free(start);
}
END_TEST

START_TEST(it_runs_to_a_function_and_plays_a_recording) {
  ardujig_t *game = open_program("waiter.elf", _i, (ardujig_options_t){0});
  ardujig_play(game, scratch_text("two.keys", "2 a\n"));
  ck_assert(ardujig_run_to(game, "draw", 1));
  ck_assert_uint_eq(ardujig_frame(game), 2);
  ck_assert_int_eq(ardujig_get_integer(game, "working"), 1);
  ardujig_run_to(game, "ticks_now", 2);
  assert_stopped(game, ARDUJIG_FAILED, "ticks_now was not entered within 2 frames");
  ardujig_play(game, scratch_text("bad.keys", "2 c\n"));
  assert_stopped(game, ARDUJIG_ERROR, "bad.keys:1");
  ardujig_close(game);
}
END_TEST

START_TEST(the_eeprom_outlasts_a_reset) {
  ardujig_options_t options = {.eeprom = scratch_text("eeprom", "....................A")};
  ardujig_t *game = open_program("outputs.elf", _i, options);
  ardujig_run(game, 1);
  ardujig_set(game, "act", 1);
  ardujig_run(game, 1);
  ck_assert_uint_eq(ardujig_led(game), 0xFF0000);
  ardujig_reset(game);
  ardujig_run(game, 1);
  ck_assert_int_eq(ardujig_get_integer(game, "boots"), 'C');
  ck_assert(ardujig_led(game) == 0 && ardujig_tone(game) == 0 && ardujig_frame(game) == 3);
  ardujig_close(game);
}
END_TEST

START_TEST(the_screen_is_seen_and_saved) {
  ardujig_t *game = start_doors();
  int lit = 0;
  for (int x = 0; x < 128; x++) lit += ardujig_pixel(game, x, 32);
  ck_assert(lit > 0 && lit < ardujig_lit(game));
  ck_assert(ardujig_save_screen(game, scratch_path("now.png")) &&
            ardujig_expect_screen(game, scratch_path("now.png")));
  ardujig_expect_screen(game, "fixtures/doors/title.png");
  assert_stopped(game, ARDUJIG_FAILED, "pixels differ");
  ardujig_expect_screen(game, "absent.png");
  assert_stopped(game, ARDUJIG_ERROR, "absent.png");
  ardujig_pixel(game, 128, 0);
  assert_stopped(game, ARDUJIG_ERROR, "off the screen");
  ardujig_close(game);
}
END_TEST

START_TEST(a_game_that_draws_nothing_says_where_it_is) {
  ardujig_t *game = open_program("chip_core.elf", 0, (ardujig_options_t){0});
  ardujig_run(game, 1);
  assert_contains(ardujig_message(game), "running at finish_checks (chip.h:");
  assert_stopped(game, ARDUJIG_FAILED, "run_ms");
  ardujig_close(game);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, a_game_that_cannot_open_says_why_and_does_nothing, 0, 5);
  tcase_add_test(tests, the_first_mistake_sticks);
  tcase_add_test(tests, variables_are_read_and_written_by_type);
  tcase_add_test(tests, rules_and_waits_fail_with_the_frame_and_the_buttons);
  tcase_add_loop_test(tests, each_budget_holds_at_its_limit_and_breaks_below, 0, 3);
  tcase_add_loop_test(tests, it_runs_to_a_function_and_plays_a_recording, 0, ENGINES);
  tcase_add_loop_test(tests, the_eeprom_outlasts_a_reset, 0, ENGINES);
  tcase_add_test(tests, the_screen_is_seen_and_saved);
  tcase_add_test(tests, a_game_that_draws_nothing_says_where_it_is);
}
