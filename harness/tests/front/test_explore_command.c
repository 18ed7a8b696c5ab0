/* `ardujig explore`. */
#include "tests/support/support.h"

#define EXPLORE "cd $SCRATCH && $ARDUJIG explore $TOP/" TEST_FIRMWARE

static void assert_ends(outcome_t outcome, int status, const char *part) {
  assert_contains(outcome.output, part);
  ck_assert_int_eq(outcome.status, status);
}

START_TEST(findings_are_written_and_repeat_by_command_and_by_scenario) {
  scratch_text("down.keys", "1 down\n1\n1 down\n1\n");
  outcome_t outcome =
      shell(EXPLORE "menu.elf --keys down.keys --effort 4000 --shrink 2000 --seed 3 "
                    "--eeprom 7 --allow bad-jump --buttons down,a,b >out; echo $?; "
                    "cat out");
  assert_contains(outcome.output, "explored 100%");
  assert_contains(outcome.output, "1\nFAIL  ");
  assert_contains(outcome.output, "FAIL  hang at stop_for_good (");
  assert_contains(outcome.output, "FAIL  bad-write in write_past_ram (");
  assert_contains(outcome.output, "slowest frame: ");
  assert_contains(outcome.output, "1 fault and 1 hang found\n");

  outcome = shell("cd $SCRATCH && sed -n 's/.*again: ardujig/$ARDUJIG/p' out | sh");
  assert_contains(outcome.output, "bad-write in write_past_ram");
  assert_contains(outcome.output, "no picture came in 5 emulated seconds");
  outcome = shell("cd $SCRATCH && $ARDUJIG test reports/explore --reports again");
  assert_contains(outcome.output, "bad-write in write_past_ram");
  assert_contains(outcome.output, "no picture came in 5 emulated seconds");
  assert_ends(outcome, 1, "0 passed, 2 failed");
}
END_TEST

START_TEST(finding_nothing_passes_and_claims_no_proof) {
  outcome_t outcome = shell(
      EXPLORE "silent_title.hex --effort 3000 --maximize stack --no-hangs --buttons up,left,a,b");
  assert_contains(outcome.output, "deepest stack: 2");
  assert_contains(outcome.output, " frames tried, up to ");
  assert_ends(outcome, 0, "no fault was found, which is no proof");
}
END_TEST

START_TEST(jobs_give_the_best_of_their_seeds) {
  outcome_t outcome = shell(
      "for options in '--seed 4' '--seed 5' '--seed 4 --jobs 2'; do\n" EXPLORE
      "secret_code.hex --effort 200 $options 2>&1 | grep -Eo '[0-9]+ (cycles|frames tried)'\n"
      "done | cut -d ' ' -f 1 | xargs | awk '{ print $5 == ($1 > $3 ? $1 : $3), $2, $4, $6 }'");
  ck_assert_str_eq(outcome.output, "1 200 200 400\n");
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
