/* game:measure and no_slower_than, as a scenario uses them. */
#include <stdlib.h>

#include "base/buffer.h"
#include "tests/support/support.h"

/* Runs a scenario in which `m` measures ten frames with `buttons` held, and then `body` follows. */
static const char *run_on(const char *game, const char *buttons, const char *body,
                          const char *flags, int status) {
  buffer_t script = {0};
  buffer_printf(&script,
                "firmware '%s/" TEST_FIRMWARE "%s'\n"
                "scenario('s', function(game)\n"
                "  game:run(2)\n"
                "  for _, button in ipairs { %s } do game:hold(button) end\n"
                "  local m = game:measure(function() game:run(10) end)\n"
                "%s\nend)\n",
                getenv("TOP"), game, buttons, body);
  scratch_text("s.lua", buffer_text(&script));
  buffer_free(&script);
  outcome_t outcome = shell("cd $SCRATCH && $ARDUJIG test s.lua --jobs 1 %s", flags);
  ck_assert_msg(outcome.status == status, "exit code %d: %.1500s", outcome.status, outcome.output);
  return outcome.output;
}

static const char *run(const char *buttons, const char *body, const char *flags, int status) {
  return run_on("profiled.elf", buttons, body, flags, status);
}

START_TEST(a_measurement_has_frames_times_stack_and_functions) {
  run("",
      "local before = game:save()\n"
      "game:hold('a') game:run(3) game:restore(before)\n"
      "expect(m.frames):equals(10) expect(m.waited):equals(10)\n"
      "expect(m.period):equals { min = 256000, mean = 256000, p99 = 256000, max = 256000 }\n"
      "expect(m.work.max):between(1024 * 16, m.awake.max) expect(m.stack):between(15, 30)\n"
      "expect(m.functions.draw_tile.calls):equals(20)\n"
      "expect(m.functions['profiled.c:draw_tile']):equals(m.functions.draw_tile)\n"
      "expect(m.functions.TIMER1_COMPA_vect.calls):equals(10)\n"
      "expect(m.functions.__vector_17):equals(m.functions.TIMER1_COMPA_vect)\n"
      "expect(m.functions.never_called):equals { calls = 0, self = 0, total = 0 }\n"
      "expect(m.functions.INT6_vect.calls):equals(0)\n"
      "local sum = 0 for _, f in pairs(m.functions) do sum = sum + f.self end\n"
      "expect(sum):equals(2560000) expect(game.frame):equals(12)",
      "", 0);
}
END_TEST

static const char *const MISTAKES[][2] = {
    {"print(m.functions.draw_tlie)", "did you mean 'draw_tile'?"},
    {"print(m.wrok)", "did you mean 'work'?"},
    {"print(m.work.average)", "choose from min, mean, p99, max"},
    {"game:measure(60)", "must be a function"},
    {"game:measure(function() error('oops') end)", "oops"},
    {"print(game:measure(function() end).work)", "no frame ended inside game:measure"},
    {"local s = game:save() game:run()\n"
     "print(game:measure(function() game:restore(s) game:run(2) end).functions)",
     "went back in time"},
    {"expect('x'):no_slower_than('b.txt')", "needs the result of game:measure"},
    {"expect(m):no_slower_than('b.txt', -1)", "must be a number from 0 up"},
    {"expect(game:measure(function() end)):no_slower_than('b.txt')", "nothing to compare"},
    {"expect(m):no_slower_than('b.txt')", "b.txt is missing; --update writes it"},
    {"expect(m):no_slower_than('s.lua')", "expected 'frames', 'mean'"},
};

START_TEST(a_mistake_names_its_cause) {
  assert_contains(run("", MISTAKES[_i][0], "", 1), MISTAKES[_i][1]);
}
END_TEST

START_TEST(unrecognised_waiting_points_to_work_while) {
  const char *output = run_on("unpaced.hex", "",
                              "expect(m.work):equals(m.period) expect(m.waited):equals(0)\n"
                              "expect(m.functions['0x7ffe'].calls):equals(0) print(m.functions.f)",
                              "", 1);
  assert_contains(output, "work_while");
  assert_contains(output, "its functions go by address");
}
END_TEST

START_TEST(a_baseline_holds_until_a_function_gets_slower) {
  const char *check = "expect(m):no_slower_than('b.txt', 5)";
  run("", check, "--update", 0);
  const char *written = read_text(scratch_path("b.txt"));
  assert_contains(written, "frames 10\n");
  assert_contains(written, "       20  draw_tile\n");
  run("", "expect(m.work):no_slower_than('b.txt')", "", 0);
  assert_contains(read_text(scratch_path("reports/results.json")), "expected_mean");

  const char *output = run("'a'", check, "", 1);
  assert_contains(output, "expected at most 5% slower than b.txt, got a mean of ");
  assert_contains(output, "  draw_level (profiled.c:");
  assert_contains(output, "calls from 20 to 1000\n");
  output =
      run("'b'", "expect(game:measure(function() game:run(5) end)):no_slower_than('b.txt')", "", 1);
  assert_contains(output, "the baseline is of 10 frames, and this is of 5\n");
  assert_contains(output, ": +16000 cycles");
  ck_assert_str_eq(read_text(scratch_path("b.txt")), written);
}
END_TEST

/* Only the worst frame is slower: first with no function's total, then with one that is. */
START_TEST(a_baseline_that_barely_fails_says_where) {
  const char *check = "expect(m):no_slower_than('b.txt')";
  run("", check, "--update", 0);
  shell("cd $SCRATCH && awk '/^max/ { $2-- } 1' b.txt >c.txt && mv c.txt b.txt");
  const char *output = run("", check, "", 1);
  assert_contains(output, "more of the work now falls in frame ");
  ck_assert_ptr_null(strstr(output, "no function did more work"));

  shell("cd $SCRATCH && awk '/ draw_tile$/ { $2 -= 2 } 1' b.txt >c.txt && mv c.txt b.txt");
  output = run("", check, "", 1);
  assert_contains(output, "  draw_tile (profiled.c:");
  assert_contains(output, ": +0.2 cycles, from ");
}
END_TEST

START_TEST(the_percent_is_an_inclusive_limit_on_both_mean_and_max) {
  scratch_text("b.txt", "frames 1\r\nmean 1000\r\nmax 2000\r\n");
  run("", "expect { mean = 1050, max = 2100 }:no_slower_than('b.txt', 5)", "", 0);
  assert_contains(run("", "expect(1051):no_slower_than('b.txt', 5)", "", 1), "a mean of 1051 ");
  assert_contains(run("", "expect { mean = 1, max = 2101 }:no_slower_than('b.txt', 5)", "", 1),
                  "a max of 2101 ");
}
END_TEST

START_TEST(a_bug_build_never_writes_the_baseline) {
  outcome_t outcome = shell(
      "cd $SCRATCH && cp $TOP/" TEST_FIRMWARE "unpaced.elf $TOP/" TEST_FIRMWARE "profiled.elf . &&"
      "echo 'firmware \"unpaced.elf\" scenario(\"s\", { catches = { \"profiled.elf\" } }, "
      "function(game) game:run(2) expect(game:measure(function() game:run(2) end).period)"
      ":no_slower_than(\"b.txt\") end)' >s.lua && $ARDUJIG test s.lua --update");
  ck_assert_msg(outcome.status == 0, "%s", outcome.output);
  ck_assert_ptr_null(strstr(read_text(scratch_path("b.txt")), "256000"));
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, a_measurement_has_frames_times_stack_and_functions);
  tcase_add_loop_test(tests, a_mistake_names_its_cause, 0, COUNT_OF(MISTAKES));
  tcase_add_test(tests, unrecognised_waiting_points_to_work_while);
  tcase_add_test(tests, a_baseline_holds_until_a_function_gets_slower);
  tcase_add_test(tests, a_baseline_that_barely_fails_says_where);
  tcase_add_test(tests, the_percent_is_an_inclusive_limit_on_both_mean_and_max);
  tcase_add_test(tests, a_bug_build_never_writes_the_baseline);
}
