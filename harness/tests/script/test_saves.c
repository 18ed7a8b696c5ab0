/* The FX save, and game:reset with another firmware. Most of the cases are in lua/saves.lua. */
#include "tests/support/scripts.h"

#define KEEPER "$TOP/" TEST_FIRMWARE "keeper.elf"

START_TEST(the_scenarios_pass_and_cover_only_their_own_game) {
  outcome_t outcome =
      shell("$ARDUJIG test harness/tests/script/lua/saves.lua --coverage --reports $SCRATCH");
  ck_assert_msg(outcome.status == 0, "%.3000s", outcome.output);
  assert_contains(outcome.output, "\n3 passed, 0 failed");
  assert_contains(read_text(scratch_path("coverage.lcov")), "FNDA:3,count_in_flash\n");
}
END_TEST

START_TEST(an_exported_save_starts_the_next_run) {
  outcome_t outcome =
      shell("cd $SCRATCH && $ARDUJIG run " KEEPER " --frames 1 --save-flash a.bin &&"
            "cp " KEEPER " . && head -c 5000 /dev/zero >data.bin");
  ck_assert_msg(outcome.status == 0, "%s", outcome.output);
  const char *options = "firmware = 'keeper.elf', flash = 'data.bin', flash_save = 'a.bin'";
  assert_outcome(run_body(options, "game:run() game:save_flash('b.bin')\n"
                                   "expect(game.vars.starts.in_flash):equals(2)"),
                 RESULT_PASSED, NULL);
  ck_assert_str_eq(shell("cd $SCRATCH && wc -c <b.bin && od -An -tx1 -N3 b.bin").output,
                   "4096\n 01 01 ff\n");
  assert_outcome(run_body(options, "game:run() game:save_flash('data.bin')"), RESULT_ERROR,
                 "would replace a file that is larger than the save");
  assert_outcome(run_body(options, "game:reset { firmware = 'absent.elf' }"), RESULT_CANNOT_RUN,
                 "absent.elf");
  assert_outcome(run_body(options,
                          "game:budget { stack = 1 } game:reset { firmware = 'walker.elf' }"
                          "game:run()"),
                 RESULT_FAILED, "stack budget broken in frame 1");
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, the_scenarios_pass_and_cover_only_their_own_game);
  tcase_add_test(tests, an_exported_save_starts_the_next_run);
}
