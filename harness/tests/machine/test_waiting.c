/* firmware/tests/waiter.c does the same work in each frame, and waits in several ways. */
#include "tests/support/games.h"

enum { WAITING_STYLES = 7, WORKING_STYLES = 2 };

static ardujig_measurement_t measure(int style, int engine, ardujig_options_t options) {
  ardujig_t *game = open_program("waiter.elf", engine, options);
  ardujig_run(game, 1);
  ardujig_set(game, "style", style);
  ardujig_run(game, 1);
  ardujig_start_measuring(game);
  ardujig_run(game, 3);
  ardujig_measurement_t measurement = ardujig_measurement(game);
  assert_ok(game);
  ck_assert_uint_eq(measurement.frames, 3);
  ck_assert_uint_gt(measurement.work.min, 0);
  ardujig_close(game);
  return measurement;
}

START_TEST(waiting_is_not_work) {
  ardujig_measurement_t flagged = measure(_i, 0, (ardujig_options_t){.work_while = "working"});
  ardujig_measurement_t fast = measure(_i, 0, (ardujig_options_t){0});
  ardujig_measurement_t reference = measure(_i, 1, (ardujig_options_t){0});
  ck_assert_uint_lt(flagged.work.max, flagged.period.min / 3);
  ck_assert_uint_ge(fast.work.min, flagged.work.min);
  ck_assert_uint_le(fast.work.max, flagged.work.max + flagged.work.max / 100);
  ck_assert_double_eq(fast.work.mean, reference.work.mean);
  ck_assert_double_eq(fast.awake.mean, reference.awake.mean);
  ck_assert_double_eq(fast.period.mean, reference.period.mean);
}
END_TEST

START_TEST(counting_is_work) {
  ardujig_measurement_t measurement =
      measure(WAITING_STYLES + _i / ENGINES, _i, (ardujig_options_t){0});
  ck_assert_double_eq(measurement.work.mean, measurement.period.mean);
}
END_TEST

START_TEST(a_broken_budget_points_to_work_while_only_if_no_waiting_was_seen) {
  ardujig_t *game = open_program("waiter.elf", _i, (ardujig_options_t){0});
  ardujig_budget(game, (ardujig_budget_t){.work = 30000});
  ardujig_run(game, 2);
  ck_assert_ptr_null(strstr(ardujig_message(game), "work_while"));
  assert_stopped(game, ARDUJIG_FAILED,
                 "work budget broken in frame 1: expected at most 30000 cycles");
  ardujig_close(game);

  game = open_program("unpaced.elf", _i, (ardujig_options_t){0});
  ardujig_budget(game, (ardujig_budget_t){.work = 1000});
  ardujig_run(game, 2);
  assert_stopped(game, ARDUJIG_FAILED, "work_while");
  ardujig_close(game);
}
END_TEST

START_TEST(a_function_can_end_the_frame) {
  ardujig_t *plain = open_program("waiter.elf", _i, (ardujig_options_t){0});
  ardujig_t *marked = open_program("waiter.elf", _i, (ardujig_options_t){.frame_end = "draw"});
  ardujig_run(plain, 3);
  ardujig_run(marked, 3);
  /* The last byte is sent, and the function returns. */
  ck_assert_uint_gt(ardujig_cycle(marked), ardujig_cycle(plain) + 16);
  ck_assert_uint_lt(ardujig_cycle(marked), ardujig_cycle(plain) + 50);
  ardujig_close(plain);
  ardujig_close(marked);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, waiting_is_not_work, 0, WAITING_STYLES);
  tcase_add_loop_test(tests, counting_is_work, 0, ENGINES * WORKING_STYLES);
  tcase_add_loop_test(tests, a_broken_budget_points_to_work_while_only_if_no_waiting_was_seen, 0,
                      ENGINES);
  tcase_add_loop_test(tests, a_function_can_end_the_frame, 0, ENGINES);
}
