/* game.vars, peek, poke and cast. Most of the cases are in lua/views.lua. */
#include "tests/support/scripts.h"

START_TEST(the_scenarios_pass) {
  outcome_t outcome =
      shell("$ARDUJIG test harness/tests/script/lua/views.lua --jobs 1 --reports $SCRATCH");
  ck_assert_msg(outcome.status == 0, "%.3000s", outcome.output);
  assert_contains(outcome.output, "\n15 passed, 0 failed\n");
}
END_TEST

START_TEST(constants_have_names_and_copies_print) {
  outcome_t outcome =
      shell("$ARDUJIG test harness/tests/script/lua/constants.lua --jobs 1 --reports $SCRATCH");
  ck_assert_msg(outcome.status == 0, "%.3000s", outcome.output);
  assert_contains(outcome.output, "\n4 passed, 0 failed\n");
  assert_contains(outcome.output, "print: { hearts = 3 }\t{ 1, 2, 3, 4 }\t{ 1, again = { 1, again");
}
END_TEST

START_TEST(the_examples_in_the_manual_pass) {
  outcome_t outcome =
      shell("cd $SCRATCH && ln -s $TOP/build build && mkdir -p scenarios/manual &&\n"
            "awk '/^```$/ { file = \"\" } file { print >file } /^```lua$/ { file = "
            "\"scenarios/manual/\" NR \".lua\" }' $TOP/docs/variables.md &&\n"
            "$ARDUJIG test --jobs 1");
  ck_assert_msg(outcome.status == 0, "%.3000s", outcome.output);
  assert_contains(outcome.output, "\n4 passed, 0 failed\n");
}
END_TEST

static const script_case_t cases[] = {
    {"vars = { x = { at = 0xB00 } }", "", RESULT_ERROR, "option 'vars', 'x': an address must be"},
    {"vars = { x = { at = 0x100, type = 'i61' } }", "", RESULT_ERROR,
     "option 'vars', 'x': unknown type 'i61'"},
    {"vars = { x = { ta = 0x100 } }", "", RESULT_ERROR, "did you mean 'at'?"},
    {"vars = { x = {} }", "", RESULT_ERROR, "it needs an address"},
    {"vars = { x = 0x100 }", "", RESULT_ERROR, "must be a table such as"},
    {"vars = { ['a.b'] = { at = 0x100 } }", "", RESULT_ERROR, "a name cannot"},
    {"vars = { { at = 0x100 } }", "", RESULT_ERROR, "must be a name"},
    {"types = { 'absent.o' }", "", RESULT_CANNOT_RUN, "absent.o: cannot read"},
    {"vars = { x = { at = 0xA00, type = 'u8[100]' }, y = { at = 0xA70 } }",
     "for i = 0, 99 do game.vars.x[i] = 1 + game.vars.x[i] * 0 end\n"
     "game.vars.y = 5 game:poke(0xA71, 6)\n"
     "game:run_until(function() return game.vars.y == game:peek(0xA71) end, { within = 1 })",
     RESULT_FAILED, "x[95] = 1, y = 5, 0x0A71 = 6"},
};

START_TEST(options_and_readings_are_reported) { assert_cases(cases, COUNT_OF(cases)); }
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, the_scenarios_pass);
  tcase_add_test(tests, constants_have_names_and_copies_print);
  tcase_add_test(tests, the_examples_in_the_manual_pass);
  tcase_add_test(tests, options_and_readings_are_reported);
}
