/* No command loses a file of the user's, or passes by a report of an earlier run. */
#include <stdlib.h>

#include "base/buffer.h"
#include "tests/support/support.h"

#define TEST "$ARDUJIG test --jobs 1 "
#define SCENARIO(name, body) "scenario('" name "', function(game) game:run() " body " end)\n"
#define PASSES SCENARIO("passes", "expect(1):equals(1)")
#define MATCHES "expect(game.screen):matches('gold.png')"
#define STEPS "game:tap('right') "

static outcome_t in_scratch(const char *command) { return shell("cd $SCRATCH; %s", command); }

static void write_script(const char *scenarios) {
  scoped_buffer_t text = {0};
  buffer_printf(&text, "firmware 'game.elf'\n%s", scenarios);
  scratch_text("a.lua", text.data);
  shell("cp " TEST_FIRMWARE "walker.elf $SCRATCH/game.elf");
}

static void assert_ends(const char *command, int status, const char *part) {
  outcome_t outcome = in_scratch(command);
  assert_contains(outcome.output, part);
  ck_assert_msg(outcome.status == status, "%s\nexited with %d:\n%.900s", command, outcome.status,
                outcome.output);
}

static const struct {
  const char *name, *command;
} IN_THE_WAY[] = {
    {"index.html", TEST "a.lua"},
    {"junit.xml", TEST "a.lua"},
    {"results.json", TEST "a.lua --reports shard >log; $ARDUJIG merge shard"},
    {"coverage.lcov", TEST "a.lua --coverage"},
    {"coverage.xml", TEST "a.lua --coverage"},
    {"run.json", "$ARDUJIG run game.elf --frames 1 --reports reports"},
    {"profile.folded", "$ARDUJIG profile game.elf --frames 1"},
};

START_TEST(a_report_never_replaces_a_file_of_the_users) {
  write_script(PASSES);
  in_scratch("mkdir reports");
  shell("echo 'TN: my own' >$SCRATCH/reports/%s", IN_THE_WAY[_i].name);
  assert_ends(IN_THE_WAY[_i].command, 2, "cannot write over a file that ardujig did not write");
  ck_assert_str_eq(shell("cat $SCRATCH/reports/%s", IN_THE_WAY[_i].name).output, "TN: my own\n");
}
END_TEST

#define LISTING "find reports -type f | sort"

START_TEST(a_run_leaves_the_users_files_and_nothing_of_the_last_run) {
  write_script(SCENARIO("fails", MATCHES));
  assert_ends(TEST "a.lua --coverage", 1, "see reports/failures/fails-");
  in_scratch("cd reports; echo mine | tee traces/2024.json traces/7.gif failures/a-actual.png "
             "traces/1.json.12.tmp index.html.12.tmp");
  write_script(PASSES);
  ck_assert_str_eq(in_scratch(TEST "a.lua >log; " LISTING).output,
                   "reports/failures/a-actual.png\nreports/index.html\nreports/junit.xml\n"
                   "reports/results.json\nreports/traces/2024.json\nreports/traces/7.gif\n");
  in_scratch("mv reports/traces/7.gif reports/traces/1.gif");
  assert_ends(TEST "a.lua --trace && grep mine reports/traces/1.gif", 0, "1.gif is in the way");

  ck_assert_str_eq(in_scratch("rm -r reports; $ARDUJIG profile game.elf --frames 1 >log; "
                              "$ARDUJIG run game.elf --frames 1 --reports reports >log; " LISTING)
                       .output,
                   "reports/run.json\n");
}
END_TEST

START_TEST(a_folder_of_the_first_release_is_ours) {
  write_script(PASSES);
  ck_assert_str_eq(in_scratch("cp -r $TOP/fixtures/releases/0.1.0/stored/shard2 reports; " TEST
                              "a.lua >log; " LISTING)
                       .output,
                   "reports/index.html\nreports/junit.xml\nreports/results.json\n");
}
END_TEST

START_TEST(a_finding_that_a_script_plays_is_kept) {
  scratch_text("reports/failures/a-0123abcd-finding.keys", "# ardujig keys 1\n1 a\n");
  write_script(SCENARIO("plays", "game:play 'reports/failures/a-0123abcd-finding.keys'"));
  assert_ends(TEST "a.lua && ls reports/failures", 0, "a-0123abcd-finding.keys");
}
END_TEST

START_TEST(two_runs_cannot_share_a_folder) {
  write_script(PASSES);
  scratch_text("slow.lua", "firmware 'game.elf' scenario('a', function(game)\n"
                           "game:run() game.screen:save('begun.png') game:run(1000000) end)");
  assert_ends(TEST "slow.lua >log & until [ -e begun.png ]; do sleep 0.05; done;" TEST
                   "a.lua; status=$?; kill -INT $!; wait; exit $status",
              2, "reports: cannot write reports there: another run of ardujig is using it");
  assert_ends(TEST "a.lua && ! ls reports/.ardujig*", 0, "1 passed");
}
END_TEST

START_TEST(an_update_keeps_what_it_did_not_make) {
  write_script(SCENARIO("makes it", MATCHES));
  in_scratch(TEST "a.lua --update; chmod 640 gold.png; cp gold.png kept");
  write_script("scenario('a', { known_bug = true }, function(game) " STEPS MATCHES " end)");
  assert_ends(TEST "a.lua --update && cmp gold.png kept", 0, "1 known bug");
  write_script(SCENARIO("moves", STEPS MATCHES));
  assert_ends(TEST "a.lua --update && ! cmp gold.png kept", 0, "wrote gold.png");
  if (!is_on_windows()) assert_ends("stat -c %a gold.png", 0, "640\n");

  scratch_text("walk", "3 right\n");
  write_script(SCENARIO("golden", "expect(game.screen):matches('walk')")
                   SCENARIO("baseline", "expect(5):no_slower_than('walk')")
                       SCENARIO("picture", "game.screen:save('a.lua')"));
  assert_ends(TEST "a.lua --update", 1, "0 passed, 3 failed");
  ck_assert_str_eq(read_text(scratch_path("walk")), "3 right\n");
  assert_ends("$ARDUJIG run game.elf --frames 1 --gif game.elf", 2, "would replace a .elf file");
}
END_TEST

#define STAYS SCENARIO("stays", MATCHES)
#define MOVES SCENARIO("moves", STEPS "expect(game.screen):matches('./gold.png')")

START_TEST(two_checks_that_want_different_contents_fail_an_update) {
  write_script(STAYS STAYS);
  assert_ends("$ARDUJIG test a.lua --update --jobs 2 && cp gold.png kept", 0, "2 passed");
  write_script(_i ? STAYS MOVES : MOVES STAYS);
  assert_ends(TEST "a.lua --update", 1, "the one at a.lua:2 want different contents in gold.png");
  assert_ends("cmp gold.png kept && ls -A reports", 0, "index.html");
  write_script(SCENARIO("a", "expect(5):no_slower_than('b') expect(4):no_slower_than('b')"));
  assert_ends(TEST "a.lua --update", 1, "want different contents in b");
}
END_TEST

#define AS_A_USER "$([ $(id -u) = 0 ] && echo setpriv --reuid 65534 --regid 65534 --clear-groups) "

START_TEST(a_write_that_fails_names_its_cause_and_leaves_nothing) {
  write_script(PASSES);
  setenv("GCOV_PREFIX", scratch_path("counts"), 1); /* The limits would damage the real ones. */
  assert_ends("ulimit -f 1; $ARDUJIG run game.elf --frames 9 --wav a.wav", 2,
              "a.wav: cannot write: File too large");
  assert_ends("ulimit -f 40; " TEST "a.lua", 2, "index.html: cannot write: File too large");
  unsetenv("GCOV_PREFIX");
  ck_assert_str_eq(in_scratch("find . -name '*.tmp' -o -name a.wav").output, "");
  assert_ends("$ARDUJIG run game.elf --frames 1 --gif /dev/full", 2, "No space left on device");
  assert_ends("cp $ARDUJIG .; chmod 755 ..; chmod 555 .; " AS_A_USER
              "./ardujig run game.elf --frames 1 --gif new/deep/a.gif; chmod 755 .",
              0, "a.gif: cannot write: Permission denied");
}
END_TEST

#define SHARD(number) TEST "a.lua --shard " #number "/2 --reports " #number " >log 2>&1; "

static const struct {
  const char *change, *message;
} STALE_SHARDS[] = {
    {TEST "typo --shard 2/2 --reports 2;", "that shard has not run to its end"},
    {TEST "a.lua --shard 3/2 --reports 2;", "that shard has not run to its end"},
    {"echo >>a.lua;" SHARD(1), "1 and 2 ran on different versions of a.lua"},
    {"cp $TOP/" TEST_FIRMWARE "walker_stuck.elf game.elf;" SHARD(1),
     "different versions of game.elf"},
    {"echo 2 >walk.keys;", "2: ran on another version of walk.keys than the one here"},
    {"sed -i '2s/\"passed\"/\"unfinished\"/' 2/results.json;", "2: was interrupted"},
    {"jq 'del(.inputs)' 2/results.json >old; mv old 2/results.json;", "different releases"},
};

static void run_shards(void) {
  write_script(SCENARIO("a", "game.screen:save('shot.png') game.screen:save('1/own.png')")
                   SCENARIO("b", STEPS "game.screen:save('shot.png') game:play 'walk.keys'"));
  scratch_text("walk.keys", "1\n");
  in_scratch(SHARD(1) SHARD(2));
}

START_TEST(a_shard_of_another_run_is_refused) {
  run_shards();
  in_scratch(STALE_SHARDS[_i].change);
  assert_ends("$ARDUJIG merge 1 2", 2, STALE_SHARDS[_i].message);
}
END_TEST

START_TEST(shards_of_one_run_merge_anywhere_and_again) {
  run_shards();
  assert_ends("avr-strip game.elf && $ARDUJIG merge 1 2 && $ARDUJIG merge 1 2", 0, "2 passed");
  assert_ends("mkdir job; cd job; $ARDUJIG merge ../1 ../2", 0, "2 passed");
}
END_TEST

START_TEST(a_path_with_no_scenario_is_named) {
  write_script("require 'steps'\n" PASSES);
  in_scratch("touch steps.lua _lazy.lua empty.lua; mkdir none art; touch art/a.png");
  assert_ends(TEST "a.lua empty.lua", 2, "no scenario found in empty.lua");
  assert_ends(TEST "a.lua none", 2, "no scenario found in none");
  assert_ends(TEST "a.lua art", 0, "warning: art holds no scenario");
  assert_ends(TEST ". 2>&1 >log | grep -v empty.lua", 1, "");
  assert_ends(TEST ".", 0, "warning: empty.lua declares no scenario");
  assert_ends(TEST "a.lua steps.lua _lazy.lua", 0, "1 passed");
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, a_report_never_replaces_a_file_of_the_users, 0, COUNT_OF(IN_THE_WAY));
  tcase_add_test(tests, a_run_leaves_the_users_files_and_nothing_of_the_last_run);
  tcase_add_test(tests, a_folder_of_the_first_release_is_ours);
  tcase_add_test(tests, a_finding_that_a_script_plays_is_kept);
  tcase_add_test(tests, two_runs_cannot_share_a_folder);
  tcase_add_test(tests, an_update_keeps_what_it_did_not_make);
  tcase_add_loop_test(tests, two_checks_that_want_different_contents_fail_an_update, 0, 2);
  /* Its causes are those of Unix: a size limit, /dev/full and a mode. */
  if (!is_on_windows())
    tcase_add_test(tests, a_write_that_fails_names_its_cause_and_leaves_nothing);
  tcase_add_loop_test(tests, a_shard_of_another_run_is_refused, 0, COUNT_OF(STALE_SHARDS));
  tcase_add_test(tests, shards_of_one_run_merge_anywhere_and_again);
  tcase_add_test(tests, a_path_with_no_scenario_is_named);
}
