/* The Lua that scenarios get: the same on every run, apart from each other, and bounded. */
#include "base/random.h"
#include "script/runtime/heap.h"
#include "tests/support/scripts.h"

START_TEST(the_language_is_the_same_on_every_run) {
  scratch_text("_helper.lua", "\xEF\xBB\xBF#!/usr/bin/lua\r\nreturn { name = ... }\r\n");
  scratch_text("_été x/quiet.lua", "");
  scratch_text("_été x/global.lua", "return x");
  scratch_text("data.txt", "\xEF\xBB\xBFone\r\n2 0x10\r\nlast");
  assert_all_pass("harness/tests/script/lua/language.lua");
}
END_TEST

#define SWALLOWS(body)                                                                             \
  { "", body " print('went on')", RESULT_FAILED, "expected 2, got 1" }

START_TEST(nothing_swallows_a_failure) {
  static const script_case_t cases[] = {
      SWALLOWS("pcall(function() expect(1):equals(2) end)"),
      SWALLOWS("xpcall(function() expect(1):equals(2) end, function() while true do end end)"),
      SWALLOWS("coroutine.resume(coroutine.create(function() expect(1):equals(2) end))"),
      SWALLOWS(
          "pcall(coroutine.wrap(function()"
          "  while true do pcall(coroutine.wrap(function() expect(1):equals(2) end)) end end))"),
      SWALLOWS("load(function() expect(1):equals(2) end)"),
      SWALLOWS("game:always('r', function() pcall(expect(1).equals, expect(1), 2) return true end)"
               "pcall(game.run, game)"),
      SWALLOWS("pcall(function() local _ <close> = setmetatable({}, { __close = error })"
               "  expect(1):equals(2) end)"),
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const result_t *result = run_body("", cases[i].body);
    assert_outcome(result, cases[i].status, cases[i].message);
    ck_assert_uint_eq(result->run.output.size, 0);
  }
}
END_TEST

#define ENDLESS(body)                                                                              \
  { "step_limit = 1e5", body, RESULT_ERROR, "never ends: it took 100000 steps" }

START_TEST(a_script_that_never_ends_is_stopped_at_its_line) {
  static const script_case_t cases[] = {
      {"", "while true do end", RESULT_ERROR, "never ends: it took 50000000 steps"},
      ENDLESS("while true do pcall(function() while true do end end) end"),
      ENDLESS("xpcall(function() while true do end end, function() while true do end end)"),
      ENDLESS(
          "while true do coroutine.resume(coroutine.create(function() repeat until nil end)) end"),
      ENDLESS("while true do game:run(0) game:run_ms(0) game:restore(game:save()) end"),
      ENDLESS("game:always('r', function() while true do end end) game:run()"),
      ENDLESS("local s = '' while true do s = s .. ('x'):rep(1000) end"),
      {"time_limit = 1", "while true do pcall(game.run, game) end", RESULT_ERROR,
       "has run the game for more than 1 emulated seconds"},
      {"time_limit = 1", "local s = game:save() while true do game:run(9) game:restore(s) end",
       RESULT_ERROR, "'time_limit'"},
      {"", "game:run(math.maxinteger)", RESULT_ERROR, "this call would run the game for more"},
      {"", "local function f() return 1 + f() end f()", RESULT_ERROR, "stack overflow"},
      {"", "local text = ('x'):rep(1 << 29)", RESULT_ERROR, "a script may use 256 MiB"},
      {"", "local t = {} for i = 1, 99 do t[i] = ('x'):rep(9 << 20) end", RESULT_ERROR, "256 MiB"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const result_t *result = run_body(cases[i].options, cases[i].body);
    assert_outcome(result, cases[i].status, cases[i].message);
    ck_assert_uint_eq(result->run.line, 2);
  }
}
END_TEST

/* Each would take hours to reach the limit if a call counted as one step. */
START_TEST(slow_library_calls_count_for_more) {
  static const char *const calls[] = {"table.insert(t, 1, 1)",
                                      "table.remove(t, 1)",
                                      "table.move(t, 1, #t, 2)",
                                      "table.unpack(t)",
                                      "table.concat(t)",
                                      "s:find('y')",
                                      "s:match('y')",
                                      "s:gsub('y', '')",
                                      "collectgarbage()",
                                      "next(setmetatable(t, {}))"};
  for (size_t i = 0; i < COUNT_OF(calls); i++) {
    buffer_t body = {0};
    buffer_printf(&body,
                  "local t, s = {}, ('x'):rep(2e4) for i = 1, 5000 do t[i] = '' end "
                  "for _ = 1, 200 do %s end",
                  calls[i]);
    assert_outcome(run_body("step_limit = 1e5", body.data), RESULT_ERROR, "never ends");
    buffer_free(&body);
  }
}
END_TEST

START_TEST(the_limits_leave_honest_work_alone) {
  static const script_case_t cases[] = {
      {"step_limit = 1e4", "for _ = 1, 20 do for _ = 1, 5000 do end game:run() end", RESULT_PASSED,
       NULL},
      {"time_limit = 1", "game:run(9) game:run(130) game:run(9) game:run()", RESULT_PASSED, NULL},
  };
  assert_cases(cases, COUNT_OF(cases));
  const result_t *result = run_body("", "for _ = 1, 3000 do print(('x'):rep(999)) end");
  ck_assert_uint_lt(result->run.output.size, (1 << 20) + 99);
  assert_contains(result->run.output.data + (1 << 20), "the rest is left out");
}
END_TEST

/* With few scenarios the heap is copied back, and with many it is mapped. */
START_TEST(scenarios_do_not_see_each_other) {
  scratch_text("_shared.lua", "return { count = 0 }");
  scratch_text("data.txt", "first\nsecond");
  buffer_t text = {0};
  buffer_printf(
      &text,
      "firmware 'walker.elf' print('loaded')\n"
      "local count, shared, file = 0, require '_shared', io.open('data.txt')\n"
      "local ticket = coroutine.wrap(function() for i = 1, 9 do coroutine.yield(i) end end)\n"
      "for i = 1, %d do scenario('s' .. i, function(game)\n"
      "  count, shared.count = count + 1, shared.count + 1\n"
      "  expect { count, shared.count, ticket(), file:read(), leaked, string.leaked,\n"
      "    game.memo.leaked, game.eeprom[5] }:equals { 1, 1, 1, 'first', [8] = 255 }\n"
      "  leaked, string.leaked, game.memo.leaked, game.eeprom[5] = ('x'):rep(3e6), 1, 1, 1\n"
      "  game:hold('right') game:run() game:save() collectgarbage()\n"
      "  game:always('left behind', error) game:budget { work = 1 }\n"
      "  print(math.random(0), {}, game.cycle, game.vars.dot.x) end) end",
      _i ? 5000 : 3);
  problem_t problem;
  script_t *script = open_script(buffer_text(&text), &problem);
  ck_assert_msg(script, "%s", problem.message);
  buffer_free(&text);
  buffer_printf(&text, "%s", buffer_text(&run_scenario(script, 2)->run.output));
  for (size_t i = 0; i < 6; i++) {
    const result_t *result = run_scenario(script, i % 3);
    assert_outcome(result, RESULT_PASSED, NULL);
    ck_assert_str_eq(result->run.output.data + (i % 3 ? 0 : strlen("loaded\n")), text.data);
  }
  buffer_free(&text);
}
END_TEST

START_TEST(a_file_that_does_not_load_is_named_with_its_line) {
  static const char *const cases[][2] = {
      {"\nscenario('a', function(", "test.lua:2: "},
      {"\r\n\r\nerror('boom')", "test.lua:3: boom"},
      {"\nscenrio('a', print)", "did you mean 'scenario'?"},
      {"\nscenario('a', print, {})", "test.lua:2: a scenario is written"},
      {"scenario('', print)", "needs a name"},
      {"firmware(nil)", "must be a file's name, not nil"},
      {"expect(1):equals(1)", "only inside a scenario"},
      {"\nrequire 'absent'", "test.lua:2: module 'absent' not found"},
      {"\nwhile true do end", "test.lua:2: the script never ends"},
      {"\xFF\xFEx", "test.lua: is not a text file"},
      {"\033Lua", "test.lua:1: the file is compiled"},
      {"require '_a folder whose name is too long for Lua to show in full.bad'",
       "/_a folder whose name is too long for Lua to show in full/bad.lua:2: unexpected symbol"},
  };
  scratch_text("_a folder whose name is too long for Lua to show in full/bad.lua", "\n+");
  problem_t problem;
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    ck_assert_ptr_null(open_script(cases[i][0], &problem));
    assert_contains(problem.message, cases[i][1]);
    ck_assert_ptr_eq(strstr(problem.message, scratch_path("")), problem.message);
  }
  ck_assert_ptr_null(script_open(&(script_session_t){0}, "absent.lua", &problem));
  ck_assert_str_eq(problem.message, "absent.lua: cannot read: No such file or directory");
}
END_TEST

START_TEST(heap_blocks_keep_their_contents_as_they_grow_and_shrink) {
  enum { SLOTS = 64 };
  random_t random = {(uint64_t)_i};
  heap_t *heap = heap_open();
  uint8_t *blocks[SLOTS] = {0};
  size_t sizes[SLOTS] = {0};
  for (int round = 0; round < 3000; round++) {
    uint32_t slot = random_below(&random, SLOTS);
    size_t size = random_below(&random, 1U << random_below(&random, 12));
    uint8_t *block = heap_allocate(heap, blocks[slot], sizes[slot], size);
    for (size_t i = 0; i < size && i < sizes[slot]; i++)
      if (block[i] != slot) ck_abort_msg("round %d lost byte %zu", round, i);
    if (size) memset(block, (int)slot, size);
    blocks[slot] = block;
    sizes[slot] = size;
  }
  heap_close(heap);
}
END_TEST

START_TEST(next_finds_the_first_key_quickly) {
  assert_all_pass("harness/tests/script/lua/next.lua");
}
END_TEST

START_TEST(a_script_may_be_utf16) {
  scratch_text("plain", "return 'caf\xC3\xA9 \xF0\x9F\x91\xBE'\r\n");
  shell("cd $SCRATCH; (printf '\\377\\376'; iconv -f UTF-8 -t UTF-16LE plain) >wide");
  assert_outcome(run_body("", "expect(dofile 'wide'):equals(dofile 'plain')"), RESULT_PASSED, NULL);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, next_finds_the_first_key_quickly);
  tcase_add_test(tests, a_script_may_be_utf16);
  tcase_add_test(tests, the_language_is_the_same_on_every_run);
  tcase_add_test(tests, nothing_swallows_a_failure);
  tcase_add_test(tests, a_script_that_never_ends_is_stopped_at_its_line);
  tcase_add_test(tests, slow_library_calls_count_for_more);
  tcase_add_test(tests, the_limits_leave_honest_work_alone);
  tcase_add_loop_test(tests, scenarios_do_not_see_each_other, 0, 2);
  tcase_add_test(tests, a_file_that_does_not_load_is_named_with_its_line);
  tcase_add_loop_test(tests, heap_blocks_keep_their_contents_as_they_grow_and_shrink, 0, 2);
}
