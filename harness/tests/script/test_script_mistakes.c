/* Checks that cannot fail are errors or warnings, and the idioms that look like them are neither.
 */
#include "tests/support/scripts.h"

typedef enum { CLEAN, WARNS, RAISES } expected_t;

typedef struct {
  expected_t expected;
  const char *body, *message;
} mistake_t;

/* The body is at line 3, after a frame. */
static void assert_mistakes(const mistake_t *cases, size_t count) {
  for (const mistake_t *it = cases; it < cases + count; it++) {
    scoped_buffer_t body = {0};
    buffer_printf(&body, "local vars = game.vars game:run()\n%s", it->body);
    const result_t *result = run_body("", body.data);
    const texts_t *warnings = &result->run.warnings;
    const char *warning = warnings->count ? warnings->items[0].data : "";
    assert_outcome(result, it->expected == RAISES ? RESULT_ERROR : RESULT_PASSED,
                   it->expected == RAISES ? it->message : NULL);
    if (it->expected == CLEAN) ck_assert_msg(!*warning, "%s\nwarns: %s", it->body, warning);
    if (it->expected == WARNS)
      ck_assert_msg(strstr(warning, it->message) && strstr(warning, "test.lua:3: "),
                    "%s\nexpected the warning: %s\ngot: %s", it->body, it->message, warning);
  }
}

START_TEST(a_comparison_that_is_never_equal) {
  static const mistake_t cases[] = {
      {RAISES, "expect(game.screen):differs('title.png')", ":matches(png)"},
      {RAISES, "expect(game.screen):differs(game.screen:region(0, 0, 8, 8))", "different sizes"},
      {RAISES, "expect(vars.dot.state):differs('WALKNG')", "did you mean 'WALKING'?"},
      {RAISES, "expect(vars.dot.state):differs(1)", "reads as \"WALKING\""},
      {RAISES, "expect(vars.frozen, 'label'):differs(0)", "frozen is a bool"},
      {RAISES, "expect(vars.dot.x):differs('10')", "dot.x reads as a number"},
      {RAISES, "expect(vars.dot.x):differs(false)", "dot.x reads as a number"},
      {RAISES, "expect(game.screen:pixel(10, 1)):differs(0)", "0 is not false"},
      {RAISES, "local count = game.screen.lit\nexpect(count):differs(0)", "was not called"},
      {RAISES, "expect(vars.dot):differs { x = 10 }", "part state, which the table lacks"},
      {RAISES, "expect(vars.dot):differs { y = 1, state = 'WALKING' }", "lacks a key"},
      {RAISES, "expect(vars.dot):differs { x = 1, state = 'WALK' }", "has no value 'WALK'"},
      {RAISES, "expect(vars.canvas):differs { 1, 2 }", "a list of 1024"},
      {RAISES, "expect(game.eeprom):differs(game.eeprom)", "not compared by their contents"},
      {WARNS, "expect(vars.dot.x):differs(-1)", "holds 0 to 255"},
      {WARNS, "expect(vars.dot.x):differs(10.5)", "not a whole number"},
      {WARNS, "local was = vars.dot.state game:run() expect(was):differs('X')", "no value 'X'"},
      {WARNS, "expect(3):differs('3')", "one is a number and the other a string"},
      {WARNS, "expect(3):differs(0/0)", "nan"},
      {WARNS, "expect(vars.dot.x):differs(game:copy('dot').ex)", "is nil"},
      {WARNS, "expect(game.tone):differs(0)", "the value is nil"},
      {WARNS, "expect(vars.stray_read):differs(0)", "the value is nil"},
      {WARNS, "local a, b = game:copy 'dot', game:copy 'dot' expect(a.ex):equals(b.ex)",
       "both sides are nil"},
      {RAISES, "expect(game.held):differs { a = true }", "only one has 'b'"},
      {CLEAN, "for _, it in ipairs { {}, { x = 1 } } do expect(it.x):equals(it.x) end", NULL},
      {WARNS, "expect { vars.dot.state }:differs { 'WALKNG' }", "did you mean 'WALKING'?"},
      {WARNS, "expect(game.screen.find):differs(nil)", "was not called"},
      {WARNS, "expect(game.serial):contains('')", "cannot fail"},
      {CLEAN, "expect(vars.dot.state):differs('WALKING'):differs(7):differs(nil)", NULL},
      {CLEAN, "expect(vars.dot):differs { x = 11, state = 'STANDING' }", NULL},
      {CLEAN, "expect(vars.frames == 9 and 3):differs(true)", NULL},
      {CLEAN, "expect(20 - vars.dot.x):differs(-1)", NULL},
      {CLEAN, "local last for i = 1, 3 do expect(i):differs(last) last = i end", NULL},
      {CLEAN, "local was = game.inputs game:run() expect(game.inputs):differs(was)", NULL},
  };
  assert_mistakes(cases, COUNT_OF(cases));
  assert_outcome(run_body("", "expect(game.inputs):differs(game.inputs)"), RESULT_FAILED, NULL);
  const result_t *result = run_body("known_bug = true", "expect(game.vars.dot.state):equals('X')");
  assert_contains(result->run.warnings.items[0].data, "this check cannot pass");
}
END_TEST

START_TEST(an_operator_that_goes_only_one_way) {
  static const mistake_t cases[] = {
      {RAISES, "game:always('r', function() return vars.dot.state ~= 'WALKNG' end) game:run()",
       "dot.state can never equal \"WALKNG\""},
      {RAISES, "if 1 == game.vars.dot.state then error() end", "reads as \"WALKING\""},
      {RAISES, "assert(vars.frozen ~= 1)", "is a bool"},
      {RAISES, "assert(vars.dot.x ~= true)", "reads as a number"},
      {RAISES, "assert(game.screen.lit ~= 0)", "write :lit()"},
      {RAISES, "assert(game.screen.lit)", "write :lit()"},
      {WARNS, "assert(vars.dot.state == 'STANDING' or vars.dot.state == 'X')", "no value 'X'"},
      {RAISES, "assert(vars.stray_read ~= 0)", "reads as nil when it is null"},
      {RAISES, "assert(vars.canvas[1 + 1] ~= false)", "canvas[2] can never equal false"},
      {RAISES, "assert(vars['dot.state'] ~= 'X')", "no value 'X'"},
      {RAISES, "assert(game.screen:pixel(0, 0) ~= 1)", "it is true or false"},
      {RAISES, "assert(game.screen ~= 'title.png')", "it is a screen"},
      {RAISES, "game:run_until(function() return game.tone ~= 0 end)", "or nil"},
      {WARNS, "assert(game.screen:lit())", "even when 0"},
      {WARNS, "local state = vars.dot.state game:run() assert(state ~= 'X')", "no value 'X'"},
      {WARNS, "game:hold('a') game:release() game:run()", "never saw a"},
      {CLEAN, "local state = vars.dot.state state = state:lower() assert(state == 'standing')",
       NULL},
      {CLEAN, "local state = vars.dot.state for _, state in pairs { 1 } do assert(state == 1) end",
       NULL},
      {CLEAN, "assert(game:cast('dot.state', 'u8') == 0 and vars.dot.state == 'STANDING')", NULL},
      {CLEAN, "assert(not vars.stray_read and game.tone == nil and game.screen:lit() ~= 0)", NULL},
      {RAISES, "assert(vars.dot.state\n~= 'X')", "no value 'X'"},
      {RAISES, "local MOVING = 1 assert((function() return vars.dot.state ~= MOVING end)())",
       "reads as \"WALKING\""},
      {CLEAN, "local STILL = 'STANDING' assert(vars.dot.state == STILL)", NULL},
      {WARNS, "assert(vars.dot.x ~= -1)", "holds 0 to 255"},
      {WARNS, "assert(vars.dot.x >= 0)", "unsigned"},
      {WARNS, "expect(vars.dot.x):at_least(0)", "unsigned"},
      {WARNS, "assert(vars.burden)", "even when 0"},
      {WARNS, "if not vars.burden then error() end", "even when 0"},
      {CLEAN, "assert(vars.frozen == 0 or vars.frozen == false)", NULL},
      {CLEAN, "local t = { state = 1 } assert(vars.dot.state == 'STANDING' and t.state == 1)",
       NULL},
      {CLEAN, "assert('' .. vars.dot.x == '10') assert(not vars.frozen)", NULL},
      {CLEAN, "assert(vars.dot.x - 11 == -1)", NULL},
      {CLEAN, "assert(vars.dot.x == 300 - 290) -- vars.dot.x == true", NULL},
      {CLEAN, "assert(vars.dot.x >= 0 and vars.dot.x < 128)", NULL},
      {CLEAN, "expect(vars.dot.x):at_least(0):at_most(127)", NULL},
      {CLEAN, "assert(game.screen.lit(game.screen) == 2)", NULL},
  };
  assert_mistakes(cases, COUNT_OF(cases));
}
END_TEST

START_TEST(a_live_view_against_itself) {
  static const mistake_t cases[] = {
      {RAISES, "local was = vars.dot game:tap('left') expect(vars.dot):equals(was)", "game:copy"},
      {RAISES, "local was = { vars.dot } game:run() expect { vars.dot }:equals(was)", "live dot"},
      {WARNS, "local g = game:cast('canvas', 'u8[2][2]') expect(g[1]):equals(g[1])", "live"},
      {CLEAN,
       "local g = game:cast('canvas', 'u8[2][2]') for i = 0, 1 do expect(g[i]):equals(g[0]) end",
       NULL},
      {WARNS, "local was = vars.dot game:run() assert(vars.dot == was)", "always equal"},
      {WARNS, "local was = game.memo was.a = 1 expect(game.memo):equals(was)", "live game.memo"},
      {CLEAN, "for _, it in ipairs { vars.dot, vars.canvas } do print(it == vars.dot) end", NULL},
      {CLEAN, "local was = expect(vars.dot) game:run() was:equals(vars.dot)", NULL},
      {CLEAN, "local was = game:copy(vars.dot) game:run() expect(vars.dot):equals(was)", NULL},
  };
  assert_mistakes(cases, COUNT_OF(cases));
}
END_TEST

START_TEST(a_global_that_is_never_set) {
  static const mistake_t cases[] = {
      {RAISES, "expect(vars.dot.state):differs(WALKING)", "needs quotes: \"WALKING\""},
      {RAISES, "assert(WALKING ~= vars.dot.state or false)", "needs quotes"},
      {WARNS, "assert(vars.frames ~= burden)", "did you mean game.vars.burden?"},
      {WARNS, "local start = 1 assert(vars.frames ~= strat)", "did you mean 'start'?"},
      {WARNS, "game:run_until(function() return true end, { within = LIMIT })",
       "LIMIT is never set"},
      {CLEAN, "game:run(FRAMES or 1) WALKING = WALKING or 'WALKING'", NULL},
      {CLEAN, "if VERBOSE then print() end if not QUIET and LEVEL == nil then print(type(X)) end",
       NULL},
      {CLEAN, "for i = 1, 2 do assert(i ~= last)\nlast = i end", NULL},
      {CLEAN, "done = nil\nassert(done ~= true, _G.absent)", NULL},
      {CLEAN, "expect(leaked):equals(nil)", NULL},
  };
  assert_mistakes(cases, COUNT_OF(cases));
  const result_t *result =
      run_file("firmware 'walker.elf'\nscenario('a', { catches = BUGS }, print)");
  assert_contains(result->run.warnings.items[0].data, "test.lua:2: BUGS is never set");
}
END_TEST

START_TEST(an_argument_that_the_call_does_not_take) {
  static const mistake_t cases[] = {
      {RAISES, "expect(3):equals(3, 4)",
       "equals(value) takes only 1 argument, so 4 is one too many"},
      {RAISES, "expect(3)\n:at_least(1)\n:at_most(5, nil, 6)", "so 6 is one too many"},
      {RAISES, "game:run(2, 'a')", "game:hold"},
      {RAISES, "game.run(game, 2, 3)", "so 3 is"},
      {RAISES, "game:reset { eeprom = 0 }", "unknown option 'eeprom'"},
      {RAISES, "game:save { eeprom = 0 }", "save() takes no arguments"},
      {RAISES, "game.screen:lit(0, 0, 8, 8)", "takes no arguments"},
      {RAISES, "expect(1, 'label', 2):equals(1)", "expect(value, label)"},
      {RAISES, "game:always('r', function() local a, b return true end, 5)", "so 5 is"},
      {RAISES, "game:writes({ ram = { 256, 257, 258 } }, print)", "its two ends"},
      {WARNS, "expect(3):equals(table.unpack { 3, 4 })", "drops the surplus value 4"},
      {CLEAN, "expect('b'):equals(('a'):gsub('a', 'b'))", NULL},
      {CLEAN, "expect(game:address('dot')):equals(game:address('dot.x'))", NULL},
      {CLEAN, "local function run(frames, more) game:run(frames, more) end run(1)", NULL},
  };
  assert_mistakes(cases, COUNT_OF(cases));
}
END_TEST

START_TEST(a_verdict_that_nothing_reads) {
  static const mistake_t cases[] = {
      {RAISES, "return vars.dot.x == 11", "the scenario returned false"},
      {WARNS, "game:explore { effort = 5, goal = function() return false end }",
       "nothing looks at"},
      {RAISES, "return nil, 'too far'", "returned nil: too far"},
      {RAISES, "assert(expect(1).equals)", "without a matcher"},
      {RAISES,
       "local open = {} for i = 1, 99 do open[i] = expect(i) end\n"
       "for i = 1, 98 do open[i]:equals(i) end",
       "without a matcher"},
      {WARNS, "game:budget { work = 1 } game:run_ms(1)", "the budget was never checked"},
      {WARNS, "game:always('r', function() assert(1) return 'far' end) game:run()", "no verdict"},
      {WARNS, "game:always('late', error)", "the rule \"late\" was never checked"},
      {WARNS, "game:budget { stack = 99, work = ({}).wrok } game:run()", "'work' is nil"},
      {WARNS, "local limits = {} game:budget(limits) game:run()", "table is empty"},
      {WARNS, "expect(game:writes('busy', function() end)):equals {}", "did not run the game"},
      {WARNS, "game:measure(function() end)", "did not run the game"},
      {WARNS, "game:play '# nothing\\n'", "no steps"},
      {WARNS, "game:peek(vars.dot.x)", "name the variable as \"dot.x\""},
      {RAISES, "game:address(vars.dot.x)", "name in quotes"},
      {CLEAN, "expect { game:address(0x200) }:equals { 0x200, 1, 'ram' }", NULL},
      {CLEAN, "game:budget { work = 1 } game:budget { work = 1e6 } game:run()", NULL},
      {CLEAN, "game:budget { work = 1e6, stack = 99 } game:run() game:budget { work = false }",
       NULL},
      {CLEAN, "game:budget { work = 1 } game:budget {}", NULL},
      {CLEAN, "local was = game:save() game:budget { stack = 99 } game:run() game:restore(was)",
       NULL},
      {CLEAN, "return expect(1):equals(1)", NULL},
  };
  assert_mistakes(cases, COUNT_OF(cases));
  assert_outcome(
      run_body("",
               "game:always('r', function() expect(1):equals(1) return nil, 'why' end) game:run()"),
      RESULT_FAILED, "broke the rule \"r\": why");
  assert_contains(run_body("work_while = 'fx_byte'", "game:run(3)")->run.warnings.items[0].data,
                  "no frame had any work");
}
END_TEST

START_TEST(a_file_with_nothing_in_it) {
  static const mistake_t cases[] = {
      {RAISES, "game:play 'comments.keys'", "comments.keys: has no steps"},
      {WARNS, "for _ in io.lines 'empty.txt' do error() end", "empty.txt is empty"},
  };
  scratch_text("comments.keys", "# ardujig keys 1\n0 a\n");
  scratch_text("empty.txt", "");
  assert_mistakes(cases, COUNT_OF(cases));
}
END_TEST

START_TEST(an_error_that_is_caught) {
  static const mistake_t cases[] = {
      {RAISES, "pcall(function() expect(1):equal(2) end)", "'equals'?\npcall cannot hide"},
      {RAISES, "xpcall(function() game:rnu() end, function() end)", "xpcall cannot hide"},
      {RAISES, "coroutine.resume(coroutine.create(function() game:run(1, 2) end))",
       "resume cannot"},
      {WARNS, "local ok = pcall(function() expect(1):equal(2) end) expect(ok):equals(false)",
       "pcall hid an error"},
      {WARNS, "local ok = pcall(function() expect(vars.absent):equals(2) end)", "absent"},
      {RAISES, "local ok, why = pcall(function() expect(1):equal(2) end)", "cannot hide"},
      {WARNS, "local function f() return vars.absent end local ok = pcall(f)", "absent"},
      {WARNS, "pcall(function() assert(vars.frozen) end)", "assertion failed"},
      {WARNS, "pcall(function() local t t.x = 1 end)", "attempt to index"},
      {CLEAN,
       "local _, why = pcall(function() expect(1):equal(2) end) expect(why):contains 'equal'",
       NULL},
      {CLEAN, "if pcall(function() return vars.absent end) then error() end", NULL},
      {CLEAN, "expect(pcall(game.hold, game, 'lefy')):equals(false)", NULL},
      {CLEAN, "pcall(function() game:run() error('enough') end)", NULL},
      {CLEAN, "expect { pcall(math.max, 1, 2) }:equals { true, 2 }", NULL},
  };
  assert_mistakes(cases, COUNT_OF(cases));
}
END_TEST

START_TEST(pasted_characters_are_mended_or_named) {
  const result_t *result = run_body("", "expect(#'\u00A0')\u00A0:equals(2)\u200B -- \u201C");
  assert_outcome(result, RESULT_PASSED, NULL);
  problem_t problem;
  ck_assert_ptr_null(open_script("\nfirmware \u201Cgame.elf\u201D", &problem));
  assert_contains(problem.message, "test.lua:2: \u201C is not part of Lua; use a straight quote");
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, a_comparison_that_is_never_equal);
  tcase_add_test(tests, an_operator_that_goes_only_one_way);
  tcase_add_test(tests, a_live_view_against_itself);
  tcase_add_test(tests, a_global_that_is_never_set);
  tcase_add_test(tests, an_argument_that_the_call_does_not_take);
  tcase_add_test(tests, a_verdict_that_nothing_reads);
  tcase_add_test(tests, a_file_with_nothing_in_it);
  tcase_add_test(tests, an_error_that_is_caught);
  tcase_add_test(tests, pasted_characters_are_mended_or_named);
}
