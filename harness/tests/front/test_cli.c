#include "tests/support/support.h"

static const struct {
  const char *words;
  int status;
  const char *output;
} cases[] = {
    {"--version", 0, "ardujig 0.2.0\n"},
    {"--help", 0, "\n  test [PATH...]        Run the scenarios"},
    {"help", 0, "Usage: ardujig COMMAND"},
    {"", 2, "Usage: ardujig COMMAND"},
    {"help merge", 0, "Usage: ardujig merge DIR... [OPTION...]\n"},
    {"test --jobs x -h", 0, "\n  --shard I/N           Run only part I of N"},
    {"tset", 2, "unknown command 'tset'; did you mean 'test'?\nTry 'ardujig --help'."},
    {"--seed 1 test", 2, "expected a command, got '--seed'"},
    {"test --fitler=x", 2,
     "unknown option '--fitler'; did you mean '--filter'?\nTry 'ardujig test --help'."},
    {"merge a --seed 1", 2, "unknown option '--seed'"},
    {"test \"--$(printf '\\033')c\"", 2, "unknown option '--\\x1Bc'"},
    {"test --jobs 0", 2, "--jobs: expected a whole number from 1 to 256, got '0'"},
    {"test --jobs=2x", 2, "got '2x'"},
    {"test --seed -1", 2, "got '-1'"},
    {"test --seed 99999999999999999999", 2, "got '99999999999999999999'"},
    {"test --seed 0x1F --allow bad-write --allow bad-jump -- --list", 2, "--list: cannot read"},
    {"test --stall-timeout 1,5", 2, "expected a number such as 2.5"},
    {"test --seed 1 --seed 2", 2, "--seed is given twice"},
    {"test --filter --list", 2, "--filter needs a value: --filter TEXT"},
    {"test --list=yes", 2, "--list takes no value"},
    {"test --reports ''", 2, "--reports: the path is empty"},
    {"test --engine simvar", 2, "did you mean 'simavr'?"},
    {"test --allow bad-wrote", 2, "did you mean 'bad-write'?"},
    {"test --shard 0/2", 2, "--shard: expected I/N"},
    {"test --shard 3/2", 2, "got '3/2'"},
    {"test --shard 1", 2, "got '1'"},
    {"test", 2, "there is no scenarios folder here"},
    {"test .", 2, "no scenario found in ."},
    {"merge", 2, "merge needs DIR..."},
    {"vars a b c", 2, "unexpected argument 'c'"},
    {"--version >/dev/full", 2, "cannot write the output: No space left"},
};

START_TEST(the_command_line_answers) {
  outcome_t outcome = shell("cd $SCRATCH; $ARDUJIG %s", cases[_i].words);
  assert_contains(outcome.output, cases[_i].output);
  ck_assert_int_eq(outcome.status, cases[_i].status);
}
END_TEST

START_TEST(help_fits_a_screen_of_80_by_24) {
  outcome_t help =
      shell("$ARDUJIG --help && for name in $($ARDUJIG --help | grep -oP '^  \\K\\w+');"
            "do $ARDUJIG $name --help || exit; done");
  ck_assert_int_eq(help.status, 0);
  assert_contains(help.output, "\nUsage: ardujig explore ");
  ck_assert_str_eq(shell("grep '.\\{81\\}' %s", scratch_text("help", help.output)).output, "");
  ck_assert_str_eq(shell("$ARDUJIG --help | tail -n +24").output, "");
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, the_command_line_answers, 0, COUNT_OF(cases));
  tcase_add_test(tests, help_fits_a_screen_of_80_by_24);
}
