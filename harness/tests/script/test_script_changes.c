/* Who last changed a variable, asked and unasked; and the checker in a scenario. */
#include <stdlib.h>

#include "../firmware/tests/checked/bugs.h"
#include "tests/support/scripts.h"

/* The four deeds write to scores, inventory, heights and player.trail. */
static const result_t *run_on_bugs(const char *options, const char *body) {
  scoped_buffer_t file = {0};
  buffer_printf(&file,
                "firmware '%s/" TEST_FIRMWARE "checked/bugs-plain.elf'"
                " local SCORE, STOCK, HEIGHT, TRAIL = %d, %d, %d, %d\n"
                "scenario('s', { %s }, function(game) local vars = game.vars game:run(2)\n"
                "local function act(deed, n) vars.deed, vars.amount = deed, n game:run(1)"
                " vars.deed = 0 end\n%s\nend)",
                getenv("TOP"), GLOBAL_INDEX, GLOBAL_WALK, BIASED_INDEX, MEMBER_INDEX, options,
                body);
  return run_file(buffer_text(&file));
}

static const script_case_t cases[] = {
    {"", "act(SCORE, 3) game:run(5) expect(vars.scores[3]):equals(0)", RESULT_FAILED,
     "\nscores[3] was last changed in frame 3, from 0 to 1, by global_index (bugs.c:"},
    {"", "act(SCORE, 3) game:run(700) expect(vars.scores[3] + 1):equals(0)", RESULT_FAILED,
     "scores[3] was last changed in frame 3, from 0 to 1, by global_index (bugs.c:"},
    {"", "act(HEIGHT, 4) expect(vars.heights):equals {}", RESULT_FAILED,
     "heights[2] was last changed"},
    {"", "game:always('r', function() return vars.scores[2] == 0 end) act(SCORE, 2)", RESULT_FAILED,
     "scores[2] was last changed in frame 3, from 0 to 1, by global_index"},
    {"", "expect(vars.sink):equals(1)", RESULT_FAILED, "sink has not changed since power-on"},
    {"", "vars.amount = 300 game:run(2) expect(vars.amount):equals(1)", RESULT_FAILED,
     "amount was last changed after frame 2, from 0 to 300, by the scenario"},
    {"", "act(SCORE, 3) game:reset() game:run(1) expect(vars.scores[3]):equals(1)", RESULT_FAILED,
     "from 1 to 0, by a reset"},
    {"",
     "expect(game:last_write('scores')):equals(nil) act(STOCK, 2) game:run(300) act(STOCK, 2)\n"
     "local change = game:last_write('inventory')\n"
     "expect({ change.frame, change.before, change.after }):equals { 3, 0, 7 }\n"
     "expect(change.address):equals(game:address('inventory') + 1)\n"
     "expect(change.calls):contains('memset') expect(change.calls):contains(' < main (bugs.c:')",
     RESULT_PASSED, NULL},
    {"",
     "local before = game:save() act(SCORE, 3) game:restore(before) act(SCORE, 4)\n"
     "expect(game:last_write('scores[3]')):equals(nil)\n"
     "expect(game:last_write(vars.scores).message):contains('scores[4] was last changed')",
     RESULT_PASSED, NULL},
    {"", "game:last_write('notes')", RESULT_ERROR, "not in RAM or the EEPROM"},

    {"", "act(TRAIL, 0) act(TRAIL, 3) expect(game.warnings):equals {}", RESULT_PASSED, NULL},
    {"check = true", "act(TRAIL, 0) act(TRAIL, 3)", RESULT_FAILED,
     "wrote player.trail[3], 1 byte past"},
    {"check = true, allow = 'out-of-bounds-write'",
     "act(TRAIL, 0) act(TRAIL, 3) expect(game.warnings[1].kind):equals('out-of-bounds-write')\n"
     "expect(game.warnings[1].calls):contains('member_index (bugs.c:')",
     RESULT_PASSED, NULL},
    {"check = true", "act(TRAIL, 0) vars.amount = 3 vars.deed = TRAIL game:explore { effort = 20 }",
     RESULT_FAILED, "out-of-bounds-write"},
    {"check = 'yes'", "", RESULT_ERROR, "true or false"},
};

START_TEST(a_scenario_ends_as_it_should) {
  assert_outcome(run_on_bugs(cases[_i].options, cases[_i].body), cases[_i].status,
                 cases[_i].message);
}
END_TEST

START_TEST(a_failure_on_no_variable_blames_none) {
  const result_t *result = run_on_bugs(
      "", "act(SCORE, 3) expect(vars.scores[3]):equals(1) expect(game.frame):equals(0)");
  assert_outcome(result, RESULT_FAILED, "expected 0");
  ck_assert_ptr_null(strstr(buffer_text(&result->run.message), "changed"));
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, a_scenario_ends_as_it_should, 0, COUNT_OF(cases));
  tcase_add_test(tests, a_failure_on_no_variable_blames_none);
}
