/* `game:body`, its measurements and checks, and `matches_baseline`. */
#include "tests/support/scripts.h"

#define ON_HOPPER "firmware = 'hopper.elf'"
#define ON_RAMBLER "firmware = 'rambler.elf'"

/* These start just short of what is to be found. */
#define HOPPER(terrain, more)                                                                      \
  "game:tap('a') game.vars.rules.terrain = " #terrain " game.vars.hero.x = 140 * 16\n"             \
  "game:body { x = 'hero.x', y = 'hero.y', units = 16, " more " }"
#define RAMBLER(manner)                                                                            \
  "game:run() game.vars.manner = " #manner " game.vars.x = 40 game.vars.y = 6\n"                   \
  "game:body { x = 'x', y = 'y', width = 4, height = 4,\n"                                         \
  "  solid = function(x, y) return x >= 60 and x < 62 and y < 40 end }"
#define SEARCH ":check { effort = 20000, shrink = 500 }"
#define BRIEF_SEARCH ":check { effort = 2500 }"

static void link_programs(void) {
  shell("ln -s $TOP/" TEST_FIRMWARE "hopper.elf $TOP/" TEST_FIRMWARE "rambler.elf $SCRATCH");
  script_options.reports = scratch_path("out");
}

START_TEST(figures_follow_from_the_rules) {
  link_programs();
  assert_all_pass("harness/tests/script/lua/feel.lua");
}
END_TEST

static const script_case_t bugs[] = {
    {ON_RAMBLER, RAMBLER(5) SEARCH, RESULT_FAILED, ", 2): with "},
    {ON_RAMBLER, RAMBLER(6) SEARCH, RESULT_FAILED, "8 pixels through what is solid"},
    {ON_RAMBLER,
     RAMBLER(7) ":check { 'tunnelling', buttons = { 'left', 'right', 'a' }, shrink = 500 }",
     RESULT_FAILED, "into what is solid, and stays"},
    {ON_HOPPER, HOPPER(4, "") SEARCH, RESULT_FAILED, "4 pixels higher in one frame, and at once"},
    {ON_HOPPER, HOPPER(5, "") SEARCH, RESULT_FAILED, "against a slope that carries on"},
    {ON_HOPPER, HOPPER(1, "step = 3") SEARCH, RESULT_FAILED, "more than its step"},
};

START_TEST(a_bug_is_found_and_the_written_scenario_fails_again) {
  link_programs();
  const result_t *result = run_body(bugs[_i].options, bugs[_i].body);
  assert_outcome(result, RESULT_FAILED, bugs[_i].message);
  uint64_t cycles = result->run.cycles;
  assert_contains(shell("head -c 4 $SCRATCH/out/failures/*finding.png").output, "PNG");

  const char *pasted = shell("cat $SCRATCH/out/failures/*finding.lua").output;
  assert_contains(pasted, ":check { keys = [[");
  result = run_file(pasted);
  assert_outcome(result, RESULT_FAILED, bugs[_i].message);
  ck_assert_uint_eq(result->run.cycles, cycles);
}
END_TEST

/* Each does, on purpose, something that looks like a flaw. */
static const char *const correct[][2] = {
    {ON_RAMBLER, RAMBLER(0) BRIEF_SEARCH},   {ON_RAMBLER, RAMBLER(1) BRIEF_SEARCH},
    {ON_RAMBLER, RAMBLER(2) BRIEF_SEARCH},   {ON_RAMBLER, RAMBLER(3) BRIEF_SEARCH},
    {ON_RAMBLER, RAMBLER(4) BRIEF_SEARCH},   {ON_HOPPER, HOPPER(1, "step = 4") BRIEF_SEARCH},
    {ON_HOPPER, HOPPER(2, "") BRIEF_SEARCH}, {ON_HOPPER, HOPPER(3, "") BRIEF_SEARCH},
};

START_TEST(a_correct_game_gives_no_finding) {
  link_programs();
  const result_t *result = run_body(correct[_i][0], correct[_i][1]);
  assert_outcome(result, RESULT_PASSED, NULL);
  assert_contains(buffer_text(&result->run.output), "was found, which is no proof");
}
END_TEST

#define DOT "game:run() game:body { x = 'dot.x'"

START_TEST(mistakes_are_named) {
  static const script_case_t cases[] = {
      {"", "game:body { y = 'dot.x' }", RESULT_ERROR, "needs at least 'x'"},
      {"", "game:body { x = game.vars.dot.x }", RESULT_ERROR, "a path in quotes"},
      {"", "game:body { x = 'dot.xx' }", RESULT_ERROR, "the body's 'x': "},
      {"", "game:body { x = 'dot' }", RESULT_ERROR, "must be one number"},
      {"", "game:body { x = { type = 'u8' } }", RESULT_ERROR, "needs an address"},
      {"", DOT ", unit = 2 }", RESULT_ERROR, "did you mean 'units'"},
      {"", DOT ", units = 0 }", RESULT_ERROR, "a number above 0"},
      {"", DOT ", jump = 'c' }", RESULT_ERROR, "unknown button"},
      {"", DOT " }.measure_run()", RESULT_ERROR, "with a colon"},
      {"", DOT " }:measure_jump()", RESULT_ERROR, "needs a 'y'"},
      {"", DOT " }:check()", RESULT_ERROR, "nothing to check"},
      {"", DOT ", y = 'saved' }:check('tunnelling')", RESULT_ERROR, "needs the body's 'solid'"},
      {"", DOT ", y = 'saved' }:check { 'snags' }", RESULT_ERROR, "did you mean 'snag'"},
      {"", DOT ", y = 'saved' }:check { efort = 1 }", RESULT_ERROR, "did you mean 'effort'"},
      {"", DOT ", y = function() return 'a' end }:check()", RESULT_ERROR, "must be a number"},
      {"", DOT ", solid = function() return 0 end }:check()", RESULT_ERROR, "must be a boolean"},
      {"", DOT ", solid = function() return true end }:check()", RESULT_ERROR, "inside something"},
      {"", DOT ", solid = function(x) return x > 12 and error('oops') end }:check()", RESULT_ERROR,
       "oops"},
      {"", DOT ", alive = function() game:run() end }:measure_run()", RESULT_ERROR, "not run it"},
      {"", DOT ", y = 'saved' }:measure_jump()", RESULT_FAILED, "no button makes the body jump"},
      {"", "game:body { x = 'saved' }:measure_run()", RESULT_FAILED, "neither left nor right"},
      {"", "game:run() game:body { x = 'saved', y = 'saved' }:check { effort = 50 }", RESULT_FAILED,
       "never moved"},
      {"",
       "game:always('near', function() return game.vars.dot.x < 16 end)" DOT
       ", y = 'saved' }:check { shrink = 100 }",
       RESULT_FAILED, "broke the rule \"near\""},
      {ON_HOPPER,
       "game:run() game.vars.rules.faults_in_air = true " HOPPER(0, "") ":measure_jump()",
       RESULT_FAILED, "it happened in an experiment"},
  };
  link_programs();
  assert_cases(cases, COUNT_OF(cases));
}
END_TEST

#define PIN(figures, more) "expect(" figures "):matches_baseline('pinned'" more ")"

START_TEST(a_baseline_names_each_figure_that_moved) {
  static const script_case_t cases[] = {
      {"", PIN("{ a = { b = 2.0, list = { 1, 0.5 } }, word = 'up', none = false }", ""),
       RESULT_PASSED, NULL},
      {"", PIN("{ a = { b = 2.1, list = { 1, 0.5 } }, word = 'up', none = false }", ", 6"),
       RESULT_PASSED, NULL},
      {"", PIN("{ a = { b = 2.1, list = { 1 } }, word = 'up', more = 1 }", ", 4"), RESULT_FAILED,
       "\na.b was 2, and is 2.1\na.list was 1  0.5, and is 1\nnone was false, and is gone\n"
       "more is new, at 1\n"},
      {"", "expect({ a = 1 }):matches_baseline('absent')", RESULT_FAILED, "is missing; --update"},
      {"", "expect({ a = 1 }):matches_baseline('twice')", RESULT_ERROR, "'a' is given twice"},
      {"", PIN("2", ""), RESULT_ERROR, "a table of named figures"},
      {"", PIN("{}", ""), RESULT_ERROR, "a table of named figures"},
      {"", PIN("{ a = 'two words' }", ""), RESULT_ERROR, "the figure 'a' must be"},
      {"", PIN("{ a = 0 / 0 }", ""), RESULT_ERROR, "the figure 'a' must be"},
      {"", "local t = {} t.t = t " PIN("t", ""), RESULT_ERROR, "hold themselves"},
  };
  scratch_text("pinned", "a.b 2 # two\r\na.list\t1  0.5\r\nnone false\r\nword up\r\n");
  scratch_text("twice", "a 1\na 1\n");
  assert_cases(cases, COUNT_OF(cases));
}
END_TEST

START_TEST(update_writes_a_baseline_but_not_over_another_file) {
  script_options.update = true;
  assert_outcome(run_body("", PIN("{ a = { 1, 2.5 } }", "")), RESULT_PASSED, NULL);
  assert_contains(read_text(scratch_path("pinned")), " 1 2.5\n");
  scratch_text("pinned", "Dear diary\n");
  assert_outcome(run_body("", PIN("{ a = 1 }", "")), RESULT_ERROR, "pinned");
  ck_assert_str_eq(read_text(scratch_path("pinned")), "Dear diary\n");
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, figures_follow_from_the_rules);
  tcase_add_loop_test(tests, a_bug_is_found_and_the_written_scenario_fails_again, 0,
                      COUNT_OF(bugs));
  tcase_add_loop_test(tests, a_correct_game_gives_no_finding, 0, COUNT_OF(correct));
  tcase_add_test(tests, mistakes_are_named);
  tcase_add_test(tests, a_baseline_names_each_figure_that_moved);
  tcase_add_test(tests, update_writes_a_baseline_but_not_over_another_file);
}
