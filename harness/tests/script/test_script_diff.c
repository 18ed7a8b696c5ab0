/* `game:diff`, and the steady clock in a scenario. */
#include <stdlib.h>

#include "tests/support/scripts.h"

#define TO_CHEST "game:tap('right') game:tap('right') "

static const struct {
  const char *build;
  script_case_t run;
} cases[] = {
    {"slower",
     {"",
      "local cost = diff {} expect(cost.mean_work.new):at_least(cost.mean_work.old + 30000)\n"
      "expect(cost.ram.new):equals(cost.ram.old)",
      RESULT_PASSED, NULL}},
    {"picture", {"", "diff { effort = 1200 }", RESULT_FAILED, "picture: 2 pixels differ"}},
    {"picture", {"", TO_CHEST "diff { ignore = 'picture' }", RESULT_PASSED, NULL}},
    {"picture",
     {"", TO_CHEST "diff {}", RESULT_FAILED, "during the inputs that were played first"}},
    {"variable", {"", TO_CHEST "diff { vars = 'gold' }", RESULT_PASSED, NULL}},
    {"variable",
     {"", TO_CHEST "diff { vars = { 'gold', 'luck' } }", RESULT_FAILED, "variable: luck"}},
    {"variable", {"", "diff { vars = 'lukc' }", RESULT_ERROR, "did you mean 'luck'"}},
    {"variable", {"", "diff { vars = {} }", RESULT_ERROR, "a list of up to 64 names"}},
    {"variable", {"", "diff { ignore = 'fault' }", RESULT_ERROR, "unknown part 'fault'"}},
    {"variable", {"", "game:diff {}", RESULT_ERROR, "needs 'against'"}},
    {"variable",
     {"", "game:diff { against = 'none.elf' }", RESULT_CANNOT_RUN, "none.elf: cannot read"}},
    {"variable",
     {"", "game:run() game.vars.gold = 1 diff {}", RESULT_ERROR, "can repeat only the buttons"}},
    {"slower",
     {"steady_clock = true", "game:run(3) expect(game.vars.ticks):equals(47)", RESULT_PASSED,
      NULL}},
    {"picture",
     {"steady_clock = true", "game:run(3) expect(game.vars.ticks):equals(47)", RESULT_PASSED,
      NULL}},
};

START_TEST(a_comparison_ends_as_it_should) {
  scoped_buffer_t file = {0};
  buffer_printf(&file,
                "local twin = '%s/" TEST_FIRMWARE "twin' firmware(twin .. '-%s.elf')\n"
                "scenario('s', { %s }, function(game) local function diff(options)\n"
                "options.against, options.effort, options.depth, options.shrink = twin .. '.elf', "
                "1200, 600, 0\n"
                "options.buttons = { 'right' } return game:diff(options) end\n%s\nend)",
                getenv("TOP"), cases[_i].build, cases[_i].run.options, cases[_i].run.body);
  assert_outcome(run_file(buffer_text(&file)), cases[_i].run.status, cases[_i].run.message);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, a_comparison_ends_as_it_should, 0, COUNT_OF(cases));
}
