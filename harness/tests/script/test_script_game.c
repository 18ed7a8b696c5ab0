/* The game's calls: what they do, and how they fail. */
#include "tests/support/scripts.h"

START_TEST(every_call_does_what_it_says) { assert_all_pass("harness/tests/script/lua/game.lua"); }
END_TEST

#define FAILS(body, message)                                                                       \
  { "", body, RESULT_FAILED, message }
#define RAISES(body, message)                                                                      \
  { "", body, RESULT_ERROR, message }

static const script_case_t FAILURES[] = {
    FAILS("expect(21):at_least(48)", "expected at least 48, got 21"),
    FAILS("expect(2.5, 'speed'):at_most(2)", "speed: expected at most 2, got 2.5"),
    FAILS("expect(0):between(1, 2)", "expected between 1 and 2, got 0"),
    FAILS("expect(3):between(1, 2)", "expected between 1 and 2, got 3"),
    FAILS("expect(game.tone):near(440, 5)", "expected 440 give or take 5, got nil"),
    FAILS("expect(446):near(440, 5)", "got 446"),
    FAILS("expect(0/0):near(0, math.huge)", "got nan"),
    FAILS("expect(0.1 + 0.2):equals(0.3)", "expected 0.3, got 0.30000000000000004"),
    FAILS("expect('1'):equals(1)", "expected 1, got \"1\""),
    FAILS("expect(false):equals(nil)", "expected nil, got false"),
    FAILS("expect({1}):differs{1}", "expected anything but { 1 }, got { 1 }"),
    FAILS("expect('a\\n\\0\"'):contains('b')", "contains \"b\", got \"a\\n\\x00\\\"\""),
    FAILS("expect({1, [5] = 2}):contains(3)", "contains 3, got { 1, [5] = 2 }"),
    FAILS("expect(('é'):rep(900)):equals('')", "éé\"... (1800 bytes)"),
    FAILS("expect{a = {1, 2}}:equals{a = {1, 3}}", "first differ at .a[2]: expected 3, got 2"),
    FAILS("local t = {} t.t = t expect(t):equals(1)", "got { t = { t = { t = { ... } } } }"),
    FAILS("local dark = game.screen game:run() expect(game.screen):equals(dark)",
          "expected the same picture, got another: 2 pixels differ"),
    FAILS("game:run_until(function() return game.vars.dot.x == 1 end, { within = 3 })",
          "waited 3 frames, and the test never came true\nwith dot.x = 10"),
    FAILS("game:run_to('save', { within = 1 })", "waited 1 frame, and save was never entered"),
    FAILS("game:run() game.vars.frozen = true game:run()", "run_ms"),
    FAILS("game:run() game:poke(game:address('stray_write'), 0x4000, 'u16') game:tap('b')",
          "bad-write"),
    FAILS("game:always('early', function() return game.frame < 2, 'late' end) game:run_ms(99)",
          "broke the rule \"early\": late\nthe rule is at "),
    FAILS("game:always('r', function() expect(1):equals(2) end) game:play '1\\n'",
          "broke the rule \"r\": expected 2, got 1"),
    FAILS("game:run(3) game:budget { work = 50000 } game:budget { stack = 99 }"
          "game.vars.burden = 9000 game:run()",
          "toil"),
    FAILS("game:budget { period = 1000 } game:greyscale()", "period"),
    FAILS("game:budget { stack = 1 } game:run_to('save')", "stack"),
    FAILS("game:writes('busy', function() expect(1):equals(2) end)", "expected 2"),
};

START_TEST(a_failure_says_what_was_expected_and_what_came) {
  assert_cases(FAILURES, COUNT_OF(FAILURES));
}
END_TEST

static const script_case_t MISTAKES[] = {
    RAISES("game:hold('lefy')", "did you mean 'left'?"),
    RAISES("game:hold()", "name at least one button"),
    RAISES("game:tap({ 'a' })", "a button must be a name such as \"left\", not { \"a\" }"),
    RAISES("game:rnu()", "the game has no 'rnu'; did you mean 'run'?"),
    RAISES("return game.sreen", "did you mean 'screen'?"),
    RAISES("return game.screen.colour", "the screen has no 'colour'; choose from find, lit,"),
    RAISES("return game.led.gren", "did you mean 'green'?"),
    RAISES("expect(1):equal(1)", "did you mean 'equals'?"),
    RAISES("expcet(1)", "did you mean 'expect'?"),
    RAISES("os.exit()", "scripts have no 'os'"),
    RAISES("_ENV.game:run()", "function(game)"),
    RAISES("game:budget { wrok = 1 }", "unknown budget 'wrok'; did you mean 'work'?"),
    RAISES("game:budget { 1 }", "each budget needs a name"),
    RAISES("game:budget { work = 0 }", "'work' must be a number from 1, or false for none, not 0"),
    RAISES("game:run_until(print, { whithin = 1 })", "did you mean 'within'?"),
    RAISES("game:run_until(print, 60)", "must be a table such as { within = ... }, not 60"),
    RAISES("game:run_until(true)", "must be a function, not true"),
    RAISES("game:run_until(function() return 0 end)", "must be a boolean"),
    RAISES("game:run_to('wlak')", "'walk'"),
    RAISES("game:run_to()", "must be a function's name, not nothing"),
    RAISES("game.run(5)", "call it with a colon: game:run(...)"),
    RAISES("game.screen.lit()", "with a colon"),
    RAISES("expect(1).equals(1)", "with a colon"),
    RAISES("game:run(-1)", "the frames to run must be a whole number from 0, not -1"),
    RAISES("game:run(1.5)", "not 1.5"),
    RAISES("game:run(nil)", "not nil"),
    RAISES("game.frame = 1", "game.frame cannot be set"),
    RAISES("game.screen:pixel(128, 0)", "x must be a whole number from 0 to 127, not 128"),
    RAISES("game.screen:region(120, 0, 9, 1)", "the width must be a whole number from 1 to 8"),
    RAISES("game.screen:find('absent.png')", "absent.png: cannot read"),
    RAISES("game.screen:save('test.lua/below.png')", "below.png: cannot write"),
    RAISES("game.screen:save()", "must be a file's name"),
    RAISES("return game.eeprom[1024]", "from 0 to 1023"),
    RAISES("game.eeprom[0] = 256", "from 0 to 255"),
    RAISES("game:play('absent.keys')", "absent.keys: cannot read"),
    RAISES("game:play(nil)", "must be a .keys file or a recording, not nil"),
    RAISES("game:restore({})", "must be a snapshot"),
    RAISES("game:writes('busy')", "must be a function"),
    RAISES("game:record_sound('a.wav', function() game:record_sound('b.wav', print) end)",
           "already"),
    RAISES("game:always(print)", "a rule is written"),
    RAISES("game:always('r', function() end) game:run()", "\"r\" returns must be a boolean"),
    RAISES("game:always('r', function() game:run() end) game:run()", "may look at the game"),
    RAISES("game:always('r', function() game.eeprom[0] = 1 end) game:run()", "change it"),
    RAISES("game.memo = 1", "must be a table"),
    RAISES("game.memo.dot = game.vars.dot game:save()", "plain data"),
    RAISES("game.memo.me = game.memo game:save()", "holds itself"),
    RAISES("game.memo[{}] = 1 game:save()", "cannot be a table"),
    RAISES("game.memo.big = ('x'):rep(2 << 20) game:save()", "larger than"),
    RAISES("expect(1):equals()", "needs a value"),
    RAISES("expect(1):at_least()", "must be a number, not nil"),
    RAISES("expect(1):between(2, 0)", "lower bound first"),
    RAISES("expect(1):near(1, -1)", "0 or more"),
    RAISES("expect('1'):contains(1)", "must be a string"),
    RAISES("expect(1):matches('a.png')", "must be a screen"),
    RAISES("local a, b = {}, {} a.t, b.t = a, b expect(a):equals(b)", "deep"),
    RAISES("expect(1 == 2) expect(1):equals(1)", "checks nothing without a matcher"),
    RAISES("scenario('inner', print)", "belongs at the top level"),
    RAISES("error({ code = 1 })", "error: { code = 1 }"),
    RAISES("coroutine.yield()", "yield"),
};

START_TEST(a_mistake_is_named_at_its_line) {
  for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
    const result_t *result = run_body("", MISTAKES[i].body);
    assert_outcome(result, RESULT_ERROR, MISTAKES[i].message);
    ck_assert_msg(result->run.line == 2, "%s", MISTAKES[i].body);
  }
}
END_TEST

START_TEST(a_failure_tells_where_and_when) {
  scratch_text("_steps.lua", "\n\nreturn function(x) expect(x):at_least(48) end");
  const result_run_t *run = &run_body("", "game:run(2) game:hold('left', 'down') game:run(3)\n"
                                          "print('x', 1, nil) game:hold('left')\n"
                                          "require('_steps')(game.vars.dot.x)")
                                 ->run;
  ck_assert_str_eq(buffer_text(&run->file), scratch_path("test.lua"));
  ck_assert_uint_eq(run->line, 4);
  assert_contains(buffer_text(&run->message), "expected at least 48, got 7\nin ");
  assert_contains(buffer_text(&run->message), "_steps.lua:3");
  ck_assert_str_eq(buffer_text(&run->held), "left+down");
  ck_assert_uint_eq(run->held_since, 2);
  ck_assert_uint_eq(run->frames, 5);
  ck_assert_str_eq(buffer_text(&run->output), "x\t1\tnil\n");
  ck_assert(run->work_mean > 0 && run->work_max >= run->work_mean && run->stack_max > 0);
}
END_TEST

START_TEST(an_error_in_a_helper_is_at_its_own_line) {
  scratch_text("_steps.lua", "\n\nreturn function(game) game:rnu() end");
  const result_run_t *run = &run_body("", "require('_steps')(game)")->run;
  ck_assert_str_eq(buffer_text(&run->file), scratch_path("_steps.lua"));
  ck_assert_uint_eq(run->line, 3);
  assert_contains(buffer_text(&run->message), "\ncalled from ");
  assert_contains(buffer_text(&run->message), "test.lua:2");
}
END_TEST

START_TEST(only_what_can_fail_counts_as_a_check) {
  ck_assert_uint_eq(run_body("", "game:run() game:budget { work = 1 }")->run.checks, 0);
  ck_assert_uint_eq(run_body("", "game:budget { stack = 99 } game:run(3) assert(1)")->run.checks,
                    2);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, every_call_does_what_it_says);
  tcase_add_test(tests, a_failure_says_what_was_expected_and_what_came);
  tcase_add_test(tests, a_mistake_is_named_at_its_line);
  tcase_add_test(tests, a_failure_tells_where_and_when);
  tcase_add_test(tests, an_error_in_a_helper_is_at_its_own_line);
  tcase_add_test(tests, only_what_can_fail_counts_as_a_check);
}
