/* `ardujig explore`. */
#include <stdlib.h>

#include "tests/support/support.h"

#define EXPLORE "cd $SCRATCH && $ARDUJIG explore $TOP/" TEST_FIRMWARE

static void assert_ends(outcome_t outcome, int status, const char *part) {
  assert_contains(outcome.output, part);
  ck_assert_int_eq(outcome.status, status);
}

START_TEST(findings_are_written_and_repeat_by_command_and_by_scenario) {
  scratch_text("down.keys", "1 down\n1\n1 down\n1\n");
  outcome_t outcome =
      shell(EXPLORE "menu.elf --keys down.keys --effort 12000 --shrink 2000 --seed 3 "
                    "--eeprom 7 --allow bad-jump --buttons down,a,b >out");
  assert_ends(outcome, 1, "explored 100%");
  const char *out = read_text(scratch_path("out"));
  assert_contains(out, "FAIL  hang at stop_for_good (");
  assert_contains(out, "FAIL  bad-write in write_past_ram (");
  assert_contains(out, "slowest frame: ");
  assert_contains(out, " --seed 3 --allow bad-jump --eeprom 7\n");
  assert_contains(out, "\n1 fault and 1 hang found\n");

  outcome = shell("cd $SCRATCH && sed -n 's/.*again: ardujig/$ARDUJIG/p' out | sh");
  assert_contains(outcome.output, "bad-write in write_past_ram");
  assert_contains(outcome.output, "no picture came in 5 emulated seconds");
  outcome = shell("cd $SCRATCH && $ARDUJIG test reports/explore --reports again");
  assert_contains(outcome.output, "bad-write in write_past_ram");
  assert_contains(outcome.output, "no picture came in 5 emulated seconds");
  assert_ends(outcome, 1, "\n0 passed, 2 failed\n");
}
END_TEST

START_TEST(finding_nothing_passes_and_claims_no_proof) {
  outcome_t outcome = shell(
      EXPLORE "silent_title.hex --effort 3000 --maximize stack --no-hangs --buttons up,left,a,b");
  /* An array of 200, a saved frame pointer, and the return addresses of main and use_stack. */
  assert_contains(outcome.output, "deepest stack: 206 bytes");
  assert_contains(outcome.output, " frames tried, up to ");
  assert_ends(outcome, 0, "no fault was found, which is no proof");
}
END_TEST

static long slowest_frame(int seed, int jobs) {
  outcome_t outcome = shell(EXPLORE "../slopes.hex --effort 200 --seed %d --jobs %d", seed, jobs);
  assert_ends(outcome, 0, jobs == 1 ? "\n200 frames tried" : "\n400 frames tried");
  assert_contains(outcome.output, "slowest frame: ");
  return strtol(strstr(outcome.output, "slowest frame: ") + strlen("slowest frame: "), NULL, 10);
}

/* It tries seeds until each of the two jobs has had the better one. */
START_TEST(jobs_give_the_best_of_their_seeds) {
  bool first_won = false, second_won = false;
  for (int seed = 0; !first_won || !second_won; seed++) {
    ck_assert_int_lt(seed, 20);
    long first = slowest_frame(seed, 1), second = slowest_frame(seed + 1, 1);
    ck_assert_int_eq(slowest_frame(seed, 2), first > second ? first : second);
    first_won |= first > second;
    second_won |= second > first;
  }
}
END_TEST

/* A shell starts its background jobs with SIGINT ignored, and the command must undo that. */
START_TEST(an_interruption_keeps_what_was_found) {
  scratch_text("page.keys", "1 down\n1\n1 down\n1\n1 down\n1 a\n");
  outcome_t outcome =
      shell("cd $SCRATCH\n"
            "$ARDUJIG explore $TOP/" TEST_FIRMWARE "menu.hex --keys page.keys --effort 4000000000 "
            ">out 2>progress &\n"
            "until grep -qs '1 found' progress; do sleep 0.02; done\n"
            "kill -INT $!; wait $!; echo $?; cat out; ls reports/explore");
  assert_contains(outcome.output, "130\nFAIL  bad-write");
  assert_contains(outcome.output, "interrupted; ");
  assert_contains(outcome.output, "\nmenu-bad-write-");
}
END_TEST

START_TEST(mistakes_are_named) {
  assert_ends(shell(EXPLORE "none.hex"), 2, "none.hex");
  assert_ends(shell(EXPLORE "menu.hex --buttons a,jump"), 2, "--buttons: unknown button 'jump'");
  assert_ends(shell(EXPLORE "menu.hex --buttons ,"), 2, "--buttons: expected a list");
  assert_ends(shell(EXPLORE "menu.hex --keys none.keys"), 2, "none.keys");
  scratch_text("fault.keys", "1 down\n1\n1 down\n1\n1 down\n1 a\n1 b\n");
  assert_ends(shell(EXPLORE "menu.hex --keys fault.keys"), 2, "fails before the search can begin");
  assert_ends(shell(EXPLORE "menu.hex --effort 10 --reports fault.keys"), 2, "fault.keys/explore");
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, findings_are_written_and_repeat_by_command_and_by_scenario);
  tcase_add_test(tests, finding_nothing_passes_and_claims_no_proof);
  tcase_add_test(tests, jobs_give_the_best_of_their_seeds);
  tcase_add_test(tests, an_interruption_keeps_what_was_found);
  tcase_add_test(tests, mistakes_are_named);
}
