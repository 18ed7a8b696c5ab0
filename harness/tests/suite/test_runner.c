/* `ardujig test` and `merge` as a user runs them. */
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/support.h"

#define TEST_SUITE "$ARDUJIG test fixtures/runner/suite --reports $SCRATCH/out "
#define IN_SCRATCH "cd $SCRATCH; "
#define BLOCK "firmware 'block.elf'\n"
#define PASSING(name) "scenario('" name "', function(game) game:run() expect(1):equals(1) end)\n"
/* Backtracks for hours inside Lua's own C code, where no step limit reaches. */
#define HANG "string.rep('a', 99):find(string.rep('a*', 20) .. 'b')"
/* A shell function that waits for a condition, however slow the machine. */
#define AWAIT "await() { for i in $(seq 900); do eval \"$1\" && break; sleep 0.05; done; }; "

static void write_script(const char *name, const char *text) {
  scratch_text(name, text);
  shell("cp " TEST_FIRMWARE "block.elf $SCRATCH");
}

static const char *query(const char *filter, const char *file) {
  return shell("jq -cj '%s' $SCRATCH/%s", filter, file).output;
}

START_TEST(a_suite_reports_every_verdict_with_its_trace) {
  outcome_t outcome =
      shell("GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=$SCRATCH/summary " TEST_SUITE "--coverage");
  assert_contains(outcome.output,
                  "FAIL  fixtures/runner/suite/fails.lua:9  walks further than it can\n"
                  "      expected at least 48, got 20\n"
                  "      position was last changed in frame 25, from 19 to 20, by walk_until "
                  "(block.h:44) < main (block.c:3)\n"
                  "      frame 25, holding right since frame 5\n");
  assert_contains(outcome.output, "\n::error file=fixtures/runner/suite/fails.lua,line=9,");
  assert_contains(outcome.output, "caught build/firmware/tests/block_stuck.elf at ");
  assert_contains(outcome.output,
                  "\n1 skipped, 1 known bug, 1 bug build caught\n2 passed, 4 failed\n");
  ck_assert_int_eq(outcome.status, 1);
  assert_contains(read_text(scratch_path("summary")), "## ardujig: 2 passed, 4 failed");
  assert_contains(read_text(scratch_path("out/coverage.lcov")), "SF:firmware/tests/block.h\n");
  ck_assert_str_eq(query("[.scenarios[].status] | join(\" \")", "out/results.json"),
                   "failed failed failed error passed passed skipped known-bug");

  ck_assert_str_eq(
      query("[.line[4,5], .buttons[4,5], .variables[1].names, .variables[0].values[4,5,24]]",
            "out/traces/1.json"),
      "[5,7,0,8,{\"0\":\"STANDING\",\"1\":\"WALKING\"},0,1,20]");
  ck_assert_str_eq(
      query(".profile | [.frame, (.functions | max_by(.self).name)]", "out/traces/2.json"),
      "[11,\"ponder\"]");
  ck_assert_int_eq(strncmp(read_text(scratch_path("out/traces/1.gif")), "GIF89a", 6), 0);
  ck_assert_int_ne(access(scratch_path("out/traces/5.json"), F_OK), 0);
}
END_TEST

START_TEST(the_line_that_says_again_runs_that_scenario) {
  write_script("it's.lua",
               BLOCK PASSING("other") "scenario(\"--it's $HOME\\n2\", function() error('x') end)");
  outcome_t outcome =
      shell(IN_SCRATCH "ardujig() { $ARDUJIG \"$@\"; }; eval \"$(ardujig test . --seed 3 "
                       "--allow bad-jump --firmware block.elf | sed -n 's/^ *again: //p')\"");
  assert_contains(outcome.output, " --firmware block.elf --seed 3 --allow bad-jump\n");
  assert_contains(outcome.output, "\n0 passed, 1 failed\n");
}
END_TEST

START_TEST(listing_filters_and_shards_without_running) {
  ck_assert_str_eq(shell(TEST_SUITE "--list --filter walks --shard 1/2; ls $SCRATCH").output,
                   "fixtures/runner/suite/fails.lua:4  walks further than it can\n"
                   "fixtures/runner/suite/passes.lua:20  walks back\n");
  outcome_t outcome = shell(TEST_SUITE "--filter swims");
  assert_contains(outcome.output, "no scenario found with 'swims' in its name; --list shows all 8");
  ck_assert_int_eq(outcome.status, 2);
}
END_TEST

START_TEST(broken_and_endless_scripts_cost_only_themselves) {
  write_script("a.lua", "\nscenario(");
  write_script("b.lua", HANG);
  write_script("c.lua", BLOCK "scenario('hangs', function() " HANG " end)\n"
                              "scenario('idle', function(game) game:run() end)");
  outcome_t outcome = shell(IN_SCRATCH "$ARDUJIG test . --stall-timeout 1 --jobs 1");
  assert_contains(outcome.output, "ERROR a.lua:2  (loading the script)\n      unexpected symbol");
  assert_contains(outcome.output,
                  "ERROR b.lua  (loading the script)\n      its worker made no progress");
  assert_contains(outcome.output, "ERROR c.lua:2  hangs\n      its worker made no progress");
  assert_contains(outcome.output, "idle\n      warning: this scenario asserts nothing");
  assert_contains(outcome.output, "\n1 passed, 3 failed\n");
  ck_assert_int_eq(outcome.status, 2);
  ck_assert_int_eq(shell(IN_SCRATCH "$ARDUJIG test a.lua --list").status, 2);
}
END_TEST

static const struct {
  const char *victim, *signal, *statuses, *ending;
} kills[] = {
    {"$!", "INT", "passed unfinished unfinished", "2 unfinished\n1 passed, 0 failed\nexit 130\n"},
    {"$worker", "KILL", "passed error passed", "2 passed, 1 failed\nexit 1\n"},
};

START_TEST(a_kill_keeps_what_finished_and_leaves_no_process) {
  write_script("a.lua", BLOCK PASSING("first") "scenario('hangs', function() " HANG
                                               " end)\n" PASSING("last"));
  outcome_t outcome = shell(
      IN_SCRATCH AWAIT WORKERS
      "$ARDUJIG test . --jobs 1 --stall-timeout 99 >log & await 'grep -qs first log';"
      "sleep 0.2; worker=$(workers); kill -%s %s; wait $!; echo exit $? >>log; cat log; "
      "%s test ! -e /proc/$worker",
      kills[_i].signal, kills[_i].victim, is_on_windows() ? "await '[ ! -e /proc/$worker ]';" : "");
  assert_contains(outcome.output, kills[_i].ending);
  ck_assert_int_eq(outcome.status, 0);
  ck_assert_str_eq(query("[.scenarios[].status] | join(\" \")", "reports/results.json"),
                   kills[_i].statuses);
}
END_TEST

#ifdef __x86_64__
#define FAST_WORKERS "3"
#else
#define FAST_WORKERS "0"
#endif

/* Reports are the same whatever the jobs and the engine, so this looks at the processes. Only the
 * fast engine has code that comes from no file. */
START_TEST(jobs_and_engine_choose_what_runs) {
  write_script("a.lua", BLOCK "for i = 1, 4 do scenario('s' .. i, function(game)\n"
                              "game:run() game.screen:save(i .. '.png') " HANG " end) end");
  outcome_t outcome =
      shell(IN_SCRATCH AWAIT WORKERS
            "$ARDUJIG test . --jobs 3 --engine %s --stall-timeout 99 >log &"
            "await '[ $(ls | grep -c png) -ge 3 ]'; workers >workers; wc -l <workers;"
            "grep -l 'xp 00000000 00:00 0 *$' $(sed 's|.*|/proc/&/maps|' workers) </dev/null |"
            "wc -l; kill $!; wait",
            _i ? "simavr" : "fast");
  if (is_emulated()) /* The emulator has such code of its own. */
    ck_assert_int_eq(strncmp(outcome.output, "3\n", 2), 0);
  else
    ck_assert_str_eq(outcome.output, _i ? "3\n0\n" : "3\n" FAST_WORKERS "\n");
}
END_TEST

START_TEST(watching_runs_again_for_a_helper_a_game_and_a_new_script) {
  write_script("_helper.lua", "return 1");
  write_script("a.lua",
               BLOCK "scenario('one', function(game) game:run() game.screen:save('shot.png')\n"
                     "expect(require '_helper'):equals(1) end)");
  write_script("later.txt", BLOCK PASSING("two"));
  outcome_t outcome =
      shell(IN_SCRATCH AWAIT
            "passes() { await \"[ \\$(grep -c Watching log) = $1 ]\"; }; : >log;"
            "$ARDUJIG test . --watch >log & passes 1; echo 'return 2' >_helper.lua; passes 2;"
            "touch block.elf; passes 3; mv later.txt b.lua; passes 4; sleep 0.5; kill $!; wait; "
            "grep passed, log");
  ck_assert_str_eq(outcome.output, "1 passed, 0 failed\n0 passed, 1 failed\n0 passed, 1 failed\n"
                                   "1 passed, 1 failed\n");
}
END_TEST

START_TEST(a_terminal_gets_progress_colour_and_the_screen) {
  setenv("TERM", "xterm", 1);
  unsetenv("FORCE_COLOR");

  for (int colour = 0; colour <= 1; colour++) {
    const char *output =
        shell("NO_COLOR=%s script -qc '" TEST_SUITE "--filter further' /dev/null </dev/null",
              colour ? "" : "1")
            .output;
    assert_contains(output, "] 0/1  0 passed, 0 failed\x1B[K");
    assert_contains(output, "⣿⣿⣿⣿");
    ck_assert_int_eq(strstr(output, "\x1B[31mFAIL") != NULL, colour);
  }
}
END_TEST

START_TEST(merging_gives_the_verdict_of_the_whole) {
  outcome_t outcome = shell(
      "for i in 1 2; do $ARDUJIG test fixtures/runner/suite --filter walks --coverage --shard $i/2 "
      "--reports $SCRATCH/$i/ >/dev/null; done; " IN_SCRATCH "$ARDUJIG merge 2 1");
  assert_contains(outcome.output, "see reports/traces/1.gif\n");
  assert_contains(outcome.output, "\n1 passed, 1 failed\n");
  ck_assert_int_eq(outcome.status, 1);
  assert_contains(read_text(scratch_path("reports/index.html")), "class=\"trace-2-1\"");
  outcome = shell(IN_SCRATCH "$ARDUJIG merge 2");
  assert_contains(outcome.output, "shard 1/2 is missing");
  ck_assert_int_eq(outcome.status, 2);
}
END_TEST

START_TEST(a_run_that_stops_inside_a_frame_ends_its_trace_there) {
  write_script("a.lua", BLOCK "scenario('a', function(game) game:run(2) game:run_ms(5) end)");
  ck_assert_int_eq(shell(IN_SCRATCH "$ARDUJIG test . --trace").status, 0);
  ck_assert_str_eq(query("[.ends_mid_frame, (.work | length)]", "reports/traces/1.json"),
                   "[true,3]");
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, a_suite_reports_every_verdict_with_its_trace);
  /* ports/windows.sh has these two for its own shell and console. */
  if (!is_on_windows()) tcase_add_test(tests, a_terminal_gets_progress_colour_and_the_screen);
  if (!is_on_windows()) tcase_add_test(tests, the_line_that_says_again_runs_that_scenario);
  tcase_add_test(tests, listing_filters_and_shards_without_running);
  tcase_add_test(tests, broken_and_endless_scripts_cost_only_themselves);
  tcase_add_loop_test(tests, a_kill_keeps_what_finished_and_leaves_no_process, 0, COUNT_OF(kills));
  tcase_add_loop_test(tests, jobs_and_engine_choose_what_runs, 0, 2);
  tcase_add_test(tests, watching_runs_again_for_a_helper_a_game_and_a_new_script);
  tcase_add_test(tests, merging_gives_the_verdict_of_the_whole);
  tcase_add_test(tests, a_run_that_stops_inside_a_frame_ends_its_trace_there);
}
