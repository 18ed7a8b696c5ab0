/* The checker, from the command line. */
#include <stdlib.h>

#include "tests/support/support.h"

#define IN_SCRATCH "cd $SCRATCH; cp $TOP/" TEST_FIRMWARE "pouch.* .; "
#define EXPLORE "$ARDUJIG explore --effort 400 "

START_TEST(explore_checks_unasked_and_its_findings_replay) {
  outcome_t found =
      shell(IN_SCRATCH "$ARDUJIG explore --effort 1200 pouch.elf --seed %d | tee log", _i);
  assert_contains(found.output, "FAIL  out-of-bounds-write in pick_up (pouch.c:11): wrote "
                                "pouch.gems[3], 1 byte past its end, into pouch.count");
  assert_contains(found.output, "it takes 7 frames and 4 presses");
  assert_contains(found.output, "WARN  division-by-zero in __udivmodqi4");
  assert_contains(found.output, "called from share_out (pouch.c:13)");
  assert_contains(found.output, "it takes 1 frame and 1 press");
  assert_contains(found.output, "1 fault and 0 hangs found; 1 warning\n");
  const char *checked = strstr(found.output, "compared values; ") + strlen("compared values; ");
  ck_assert_int_le(strtol(checked, NULL, 10), 1200);
  if (_i) return;

  outcome_t again = shell("cd $SCRATCH; sed -n 's/.*again: ardujig/$ARDUJIG/p' log | sh");
  assert_contains(again.output, "out-of-bounds-write in pick_up");
  assert_contains(again.output, "warning: division-by-zero");
  assert_contains(shell("cd $SCRATCH; $ARDUJIG test reports/explore --reports r").output,
                  "2 failed");
}
END_TEST

START_TEST(warnings_alone_pass) {
  outcome_t outcome = shell(IN_SCRATCH EXPLORE "pouch.hex");
  assert_contains(outcome.output, "WARN  division-by-zero at 0x");
  assert_contains(outcome.output, "note: the bounds of variables, flash against RAM, and the heap");
  ck_assert_int_eq(outcome.status, 0);
}
END_TEST

START_TEST(no_check_turns_it_off) {
  outcome_t outcome = shell(IN_SCRATCH EXPLORE "pouch.elf --no-check --depth 12");
  assert_contains(outcome.output,
                  "no fault or hang was found, which is no proof that there is none\n");
  ck_assert_int_eq(outcome.status, 0);
  outcome = shell(IN_SCRATCH EXPLORE "pouch.elf --no-check --check");
  assert_contains(outcome.output, "cannot go together");
  ck_assert_int_eq(outcome.status, 2);
}
END_TEST

#define QUICKLY "$ARDUJIG explore pouch.elf --effort 20 --no-check"

START_TEST(explore_clears_only_its_own_earlier_findings) {
  outcome_t outcome =
      shell(IN_SCRATCH
            "mkdir -p reports/explore; cd reports/explore\n"
            "for f in pouch-hang-01a0 pouch-hang-0b00 pouch-two-hang-01a0 pouch-best; do\n"
            "  printf '# ardujig keys 1\\n1\\n' >$f.keys; done; echo mine >pouch-hang-01a0.lua\n"
            "cd ../..; " QUICKLY " --keys reports/explore/pouch-hang-0b00.keys >log 2>&1\n"
            "LC_ALL=C ls -A reports/explore | xargs");
  ck_assert_str_eq(outcome.output, "pouch-best.keys pouch-hang-01a0.lua pouch-hang-0b00.keys "
                                   "pouch-slowest.keys pouch-two-hang-01a0.keys\n");
  outcome = shell("cd $SCRATCH; echo 9 a >reports/explore/pouch-slowest.keys; " QUICKLY);
  assert_contains(outcome.output, "pouch-slowest.keys: cannot write over a file that ardujig did");
  ck_assert_str_eq(read_text(scratch_path("reports/explore/pouch-slowest.keys")), "9 a\n");
}
END_TEST

START_TEST(the_heap_counts_in_the_ram) {
  outcome_t outcome = shell(IN_SCRATCH "echo 3 up >k; $ARDUJIG run pouch.elf --keys k; "
                                       "$ARDUJIG run pouch.elf --keys k --json");
  assert_contains(outcome.output, "heap     502 bytes at its peak");
  assert_contains(outcome.output, "with the heap and the stack, 15");
  assert_contains(outcome.output, "\"heap\": 502");
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, explore_checks_unasked_and_its_findings_replay, 0, 2);
  tcase_add_test(tests, warnings_alone_pass);
  tcase_add_test(tests, no_check_turns_it_off);
  tcase_add_test(tests, explore_clears_only_its_own_earlier_findings);
  tcase_add_test(tests, the_heap_counts_in_the_ram);
}
