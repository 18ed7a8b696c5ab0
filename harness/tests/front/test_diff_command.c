/* `ardujig diff`, on builds of twin.c. */
#include "tests/support/support.h"

#define IN_SCRATCH                                                                                 \
  "cd $SCRATCH; ln -sf $TOP/" TEST_FIRMWARE                                                        \
  "twin* .; printf '1 right\\n1\\n1 right\\n' >chest.keys; "
#define SEARCH "$ARDUJIG diff --effort 1200 --buttons right "
#define DIFF "$ARDUJIG diff --effort 20 --keys chest.keys "

static const struct {
  const char *build, *ignoring, *how;
} partings[] = {
    {"picture", "picture", "picture: 2 pixels differ, within x 72 to 72 and y 8 to 9"},
    {"sound", "sound", "sound: "},
    {"saves", "saves",
     "saves: the EEPROM differs from address 20\n          old 255, as at power-on\n"
     "          new 1, written by eeprom_"},
    {"led", "led",
     "led: red, green and blue are 255, 0, 0 in the old build, and 0, 0, 0 in the new"},
    {"pace", "pace --ignore picture", "pace: the frame is meant to last 16."},
    {"fault", NULL, "only the new build fails: bad-write in find_chest (twin.c:"},
    {"stop", NULL, "only the old build shows the picture; the new is still at find_chest (twin.c:"},
};

START_TEST(each_way_to_part_is_found_and_shrunk_and_replays) {
  const char *build = partings[_i].build;
  outcome_t found = shell(
      IN_SCRATCH SEARCH "twin.elf twin-%s.elf --seed %d >log; s=$?; cat log; exit $s", build, _i);
  assert_contains(found.output, "DIFFERENT  the builds part in frame ");
  assert_contains(found.output, partings[_i].how);
  assert_contains(found.output, " and 2 presses from power-on");
  ck_assert_int_eq(found.status, 1);

  outcome_t again =
      shell("cd $SCRATCH; sed -n 's/.*again: ardujig\\(.*\\)/$ARDUJIG\\1 --effort 1/p' log | sh");
  assert_contains(again.output, partings[_i].how);
  assert_contains(again.output, "it comes during the inputs that were played first");
  if (!partings[_i].ignoring) return;
  outcome_t ignored =
      shell(IN_SCRATCH DIFF "twin.elf twin-%s.elf --ignore %s", build, partings[_i].ignoring);
  ck_assert_msg(ignored.status == 0, "%.1500s", ignored.output);
}
END_TEST

START_TEST(a_save_in_the_fx_flash_is_compared) {
  const char *diff =
      "cd $SCRATCH; ln -sf $TOP/" TEST_FIRMWARE "keeper* .; $ARDUJIG diff --effort 9";
  outcome_t outcome = shell("%s keeper.elf keeper_next.elf", diff);
  assert_contains(outcome.output, "saves: the FX flash differs from address 0xFFF000");
  ck_assert_int_eq(outcome.status, 1);
  ck_assert_int_eq(shell("%s keeper.elf keeper.hex", diff).status, 0);
}
END_TEST

START_TEST(variables_are_named_with_the_lines_that_wrote_them) {
  outcome_t outcome = shell(IN_SCRATCH SEARCH
                            "twin.elf twin-picture.elf --jobs 2; LC_ALL=C ls reports/diff | xargs");
  assert_contains(outcome.output, "canvas[200], in frame 3\n          old 0, as at power-on\n"
                                  "          new 3, written by find_chest (twin.c:");
  assert_contains(outcome.output,
                  "twin-picture-diff.html twin-picture-diff.keys twin-picture-difference.png "
                  "twin-picture-new.png twin-picture-old.png\n");
}
END_TEST

START_TEST(bare_hex_files_are_compared) {
  outcome_t outcome = shell(IN_SCRATCH DIFF "twin.hex twin-picture.hex");
  assert_contains(outcome.output, "picture: 2 pixels differ");
  assert_contains(outcome.output, "Work by function needs both builds as ELF files");
  ck_assert_int_eq(outcome.status, 1);
}
END_TEST

START_TEST(speed_is_a_cost_and_no_difference) {
  outcome_t real = shell(
      IN_SCRATCH "for game in twin twin-slower; do $ARDUJIG run $game.elf --frames 5 "
                 "--screenshot $game.png >log || exit 2; done; cmp -s twin.png twin-slower.png");
  ck_assert_msg(real.status == 1, "on the real clock, speed must show: %s", real.output);

  outcome_t outcome = shell(IN_SCRATCH DIFF "twin.elf twin-slower.elf | tr -s ' '");
  assert_contains(outcome.output, "SAME no difference was found in 20 frames");
  assert_contains(outcome.output, "the new build is slower");
  assert_contains(outcome.output, "\n old new\n think ");
  ck_assert_int_eq(shell(IN_SCRATCH DIFF "twin.elf twin-slower.elf --max-slowdown 500").status, 0);
  outcome = shell(IN_SCRATCH DIFF "twin.elf twin-slower.elf --max-slowdown 10");
  assert_contains(outcome.output, "TOO SLOW");
  ck_assert_int_eq(outcome.status, 1);
}
END_TEST

START_TEST(a_change_that_the_search_may_have_missed_is_named) {
  outcome_t outcome =
      shell(IN_SCRATCH "$ARDUJIG diff twin.elf twin-picture.elf --effort 50 --buttons left");
  assert_contains(outcome.output, "SAME SO FAR");
  assert_contains(outcome.output, "never ran: find_chest (twin.c:");
  outcome = shell(IN_SCRATCH DIFF "twin.elf twin-table.elf");
  assert_contains(outcome.output, "SAME SO FAR");
  assert_contains(outcome.output,
                  "tables that changed, and that the search may not have met: prices");
  assert_contains(shell(IN_SCRATCH DIFF "twin.elf twin.hex").output,
                  "the same program, byte for byte");
}
END_TEST

START_TEST(a_stop_in_the_last_frame_is_seen) {
  outcome_t outcome =
      shell(IN_SCRATCH "$ARDUJIG diff twin.elf twin-stop.elf --keys chest.keys --effort 1");
  assert_contains(outcome.output, "only the old build shows the picture");
}
END_TEST

START_TEST(a_game_that_senses_its_own_speed_cannot_be_judged) {
  outcome_t outcome = shell(IN_SCRATCH DIFF "twin-spin.elf twin-spin-picture.elf");
  assert_contains(outcome.output, "CANNOT TELL");
  assert_contains(outcome.output, "on each turn of a loop that waits for a timer, around ");
  ck_assert_int_eq(outcome.status, 2);
}
END_TEST

START_TEST(github_gets_an_annotation_and_a_summary) {
  const char *name = is_on_windows() ? "a_b.elf" : "a_b<i>.elf";
  outcome_t outcome = shell(
      IN_SCRATCH "cp twin-picture.elf '%s'; GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=summary " DIFF
                 "twin.elf '%s'; cat summary",
      name, name);
  assert_contains(outcome.output,
                  "::error title=ardujig diff%3A DIFFERENT::the builds part in frame 3");
  assert_contains(outcome.output, "## ardujig diff: DIFFERENT\n\nFrom twin");
  assert_contains(outcome.output, "| flash, bytes | ");
  ck_assert_ptr_null(strstr(strstr(outcome.output, "## ardujig diff"), "<i>"));
}
END_TEST

START_TEST(what_cannot_be_compared_is_no_pass) {
  static const char *const cases[][2] = {
      {"twin.elf", "diff needs OLD NEW"},
      {"twin.elf none.elf", "none.elf: cannot read"},
      {"twin.elf twin.elf --ignore suond", "did you mean 'sound'"},
      {"twin-fault.elf twin-fault.elf", "both builds fail before the search can begin"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    outcome_t outcome = shell(IN_SCRATCH DIFF "%s", cases[i][0]);
    assert_contains(outcome.output, cases[i][1]);
    ck_assert_int_eq(outcome.status, 2);
  }
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, each_way_to_part_is_found_and_shrunk_and_replays, 0,
                      COUNT_OF(partings));
  tcase_add_test(tests, a_save_in_the_fx_flash_is_compared);
  tcase_add_test(tests, variables_are_named_with_the_lines_that_wrote_them);
  tcase_add_test(tests, bare_hex_files_are_compared);
  tcase_add_test(tests, speed_is_a_cost_and_no_difference);
  tcase_add_test(tests, a_change_that_the_search_may_have_missed_is_named);
  tcase_add_test(tests, a_stop_in_the_last_frame_is_seen);
  tcase_add_test(tests, a_game_that_senses_its_own_speed_cannot_be_judged);
  tcase_add_test(tests, github_gets_an_annotation_and_a_summary);
  tcase_add_test(tests, what_cannot_be_compared_is_no_pass);
}
