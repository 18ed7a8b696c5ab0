/* `game:explore`. */
#include "tests/support/scripts.h"

#define SEARCH "game:explore { buttons = { 'left', 'right' }, effort = 2000 }\n"
#define RULE "game:always('stays near', function() return game.vars.dot.x < 16 end)\n"
#define BROKEN "broke the rule \"stays near\""

START_TEST(searches_that_pass) {
  shell("ln -s $TOP/" TEST_FIRMWARE "silent_title.elf $SCRATCH");
  assert_all_pass("harness/tests/script/lua/explore.lua");
}
END_TEST

START_TEST(mistakes_are_named) {
  static const script_case_t cases[] = {
      {"", "game:explore { efort = 1 }", RESULT_ERROR, "did you mean 'effort'"},
      {"", "game:explore { effort = 0 }", RESULT_ERROR, "'effort' must be a whole number from 1"},
      {"", "game:explore { buttons = {} }", RESULT_ERROR, "'buttons' must be a list"},
      {"", "game:explore { buttons = { 'jump' } }", RESULT_ERROR, "unknown button 'jump'"},
      {"", "game:explore { cell = 4 }", RESULT_ERROR, "'cell' must be a function, not 4"},
      {"", "game:explore { blind = 1 }", RESULT_ERROR, "'blind' must be a boolean"},
      {"", "game:explore { maximize = 'stak' }", RESULT_ERROR, "did you mean 'stack'"},
      {"", "game:explore { maximize = 1 }", RESULT_ERROR, "'maximize' must be"},
      {"", "game:explore { maximize = 'work', goal = print }", RESULT_ERROR, "not both"},
      {"", "game:explore { goal = function() return 0 end }", RESULT_ERROR, "must be a boolean"},
      {"", "game:explore { cell = function() end }", RESULT_ERROR, "'cell' returned nothing"},
      {"", "game:explore { cell = function() return {} end }", RESULT_ERROR, "a number, string"},
      {"", "game:explore { cell = function() game:run(1) end }", RESULT_ERROR, "not run it"},
      {"", "game.memo.f = print game:explore()", RESULT_ERROR, "plain data"},
      {"", "game:always('r', function() error('oops') end) game:explore()", RESULT_ERROR, "oops"},
      {"", "pcall(game.explore, game, { goal = error }) game:run(1)", RESULT_PASSED, NULL},
      {"", RULE "pcall(game.explore, game)", RESULT_FAILED, BROKEN},
  };
  assert_cases(cases, COUNT_OF(cases));
}
END_TEST

START_TEST(finding_nothing_claims_no_proof) {
  const result_t *result = run_body("", "game:explore { effort = 100 }");
  assert_outcome(result, RESULT_PASSED, NULL);
  assert_contains(buffer_text(&result->run.output), "which is no proof. 100 frames tried");
}
END_TEST

START_TEST(a_finding_that_a_replay_does_not_repeat_is_only_a_warning) {
  const result_t *result = run_body("", "local calls = 0\n"
                                        "game:always('forgetful', function()\n"
                                        "  calls = calls + 1 return calls ~= 50 end)\n"
                                        "game:explore { effort = 200 }");
  assert_outcome(result, RESULT_PASSED, NULL);
  ck_assert_uint_eq(result->run.warnings.count, 1);
  assert_contains(buffer_text(&result->run.warnings.items[0]), "dropped 1 finding that");
}
END_TEST

static const char *written(const result_t *result, size_t index) {
  ck_assert_uint_eq(result->run.written.count, 2);
  return read_text(buffer_text(&result->run.written.items[index]));
}

START_TEST(the_keys_run_from_power_on) {
  const result_t *result = run_body("", "game:hold('left') game:run(2)\n" RULE SEARCH);
  assert_outcome(result, RESULT_FAILED, BROKEN);
  assert_contains(buffer_text(&result->run.message), "it takes 8 frames and 1 press");
  ck_assert_str_eq(written(result, 0), "# ardujig keys 1\n2 left\n8 right\n");
  ck_assert_uint_eq(result->run.frames, 10);
}
END_TEST

/* The top level that the scenario needs, the scenario, and why it fails. */
static const char *const pasted[][3] = {
    {"", "scenario('a', function(game)\n" RULE SEARCH "end)", BROKEN},
    {"",
     "scenario('with \"quotes\"', { seed = 5, vars = { n = { at = 0x100 } } }, function(game)\r\n"
     "for _ = 1, 2 do if game:peek(0x100) then\r\n" RULE SEARCH "end end end)",
     BROKEN},
    {"",
     "scenario('a', function(game) game:always('stays near', function() "
     "return game.vars.dot.x < 16 end) game:explore {} end)",
     BROKEN},
    {"local function search(game)\n" RULE SEARCH "end\n",
     "scenario('a', function(game)\ngame:run(1)\ngame.vars.dot.x = 2\nsearch(game)\nend)", BROKEN},
    {"local function search(any, more)\n"
     "any:run(2) any:budget { work = any.last_frame.work + more, period = 300000, stack = 99 }\n"
     "any:explore { effort = 500 }\nend\n",
     "scenario('a', function(game)\nsearch(game, 60)\nend)", "work budget broken"},
    {"", "scenario('a', function(game)\ngame:run(1)\ngame.vars.stray_write = 0xB00\n" SEARCH "end)",
     "bad-write in"},
};

START_TEST(the_written_scenario_fails_for_the_same_reason) {
  buffer_t text = {0};
  buffer_printf(&text, "firmware 'walker.elf'\n%s", pasted[_i][0]);
  size_t top_level = text.size;
  buffer_printf(&text, "%s", pasted[_i][1]);
  const result_t *result = run_file(text.data);
  assert_outcome(result, RESULT_FAILED, pasted[_i][2]);
  uint64_t cycles = result->run.cycles;

  text.size = top_level;
  buffer_printf(&text, "%s", written(result, 1));
  ck_assert_ptr_null(strstr(text.data + top_level, ":explore"));
  result = run_file(text.data);
  assert_outcome(result, RESULT_FAILED, pasted[_i][2]);
  ck_assert_uint_eq(result->run.cycles, cycles);
  buffer_free(&text);
}
END_TEST

START_TEST(the_examples_in_the_manual_pass) {
  outcome_t outcome = shell("cd $SCRATCH && mkdir -p scenarios/hat && ln -s $TOP/build build &&\n"
                            "sed -n '/^```lua/,/^```$/p' $TOP/docs/exploring.md |\n"
                            "grep -v '```' >scenarios/hat/a.lua && $ARDUJIG test");
  assert_contains(outcome.output, "\n3 passed, 0 failed\n");
}
END_TEST

/* Messages shorten long values, deep tables and long strings. Source must not. */
START_TEST(a_pasted_scenario_keeps_all_of_its_options) {
  script_options.reports = scratch_path("out");
  run_file("firmware 'walker.elf' local vars = { ['end'] = { at = { ram = { 0x100, 0x101 } } } }\n"
           "for i = 1, 60 do vars['v' .. i] = { at = 0x100 + i } end\n"
           "scenario(('long '):rep(60), { vars = vars }, function(game)\n"
           "assert(game.vars.v9 and game.vars.v60 and game.vars['end'])\n" RULE SEARCH "end)");
  buffer_t text = {0};
  buffer_printf(&text, "firmware 'walker.elf'\n%s",
                shell("cat $SCRATCH/out/failures/*finding.lua").output);
  assert_contains(text.data, "long , with the inputs that broke it");
  assert_outcome(run_file(text.data), RESULT_FAILED, BROKEN);
  buffer_free(&text);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, a_pasted_scenario_keeps_all_of_its_options);
  tcase_add_test(tests, searches_that_pass);
  tcase_add_test(tests, mistakes_are_named);
  tcase_add_test(tests, finding_nothing_claims_no_proof);
  tcase_add_test(tests, a_finding_that_a_replay_does_not_repeat_is_only_a_warning);
  tcase_add_test(tests, the_keys_run_from_power_on);
  tcase_add_test(tests, the_examples_in_the_manual_pass);
  tcase_add_loop_test(tests, the_written_scenario_fails_for_the_same_reason, 0, COUNT_OF(pasted));
}
