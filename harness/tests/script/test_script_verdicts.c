/* Options, bug builds, goldens and what the runner is told. */
#include <unistd.h>

#include "tests/support/scripts.h"

#define WALK "game:hold('right') game:run(5) "
#define CATCHES "catches = { 'stuck.elf' }"
#define ON_THE_BUG(what) WALK "if game.vars.dot.x < 15 then " what " end"

START_TEST(options_decide_the_verdict) {
  static const script_case_t cases[] = {
      {CATCHES, WALK "expect(game.vars.dot.x):equals(15)", RESULT_PASSED, NULL},
      {"catches = 'stuck.elf'", ON_THE_BUG("game:run_to('save', { within = 1 })"), RESULT_PASSED,
       NULL},
      {CATCHES, ON_THE_BUG("game:budget { work = 1 } game:run()"), RESULT_PASSED, NULL},
      {CATCHES, WALK, RESULT_FAILED, "stuck.elf: the scenario passes there too"},
      {CATCHES, ON_THE_BUG("error('x')"), RESULT_ERROR, "an error in the script is not a catch"},
      {CATCHES, ON_THE_BUG("assert(false)"), RESULT_ERROR, "not a catch"},
      {CATCHES, ON_THE_BUG("game:play('absent.keys')"), RESULT_ERROR, "not a catch"},
      {CATCHES, ON_THE_BUG("expect(game.screen):matches('absent.png')"), RESULT_ERROR, "not a"},
      {"catches = { 'absent.elf', 'walker.elf' }", WALK, RESULT_CANNOT_RUN, "cannot be run"},
      {CATCHES, "expect(1):equals(2)", RESULT_FAILED, "expected 2"},
      {"skip = 'slow', firmware = 'absent.elf'", "error()", RESULT_SKIPPED, "slow"},
      {"skip = false, known_bug = false", "", RESULT_PASSED, NULL},
      {"known_bug = 'sums'", "expect(1):equals(2)", RESULT_KNOWN_BUG, "sums"},
      {"known_bug = 'sums'", "", RESULT_FAILED, "passed, but is marked as a known bug: sums"},
      {"known_bug = 'sums'", "error('boom')", RESULT_ERROR, "boom"},
      {"known_bug = 'sums'", "expect(game.screen):matches('absent.png')", RESULT_FAILED, "missing"},
      {"firmware = 'absent.elf'", "", RESULT_CANNOT_RUN, "absent.elf: cannot read"},
      {"eeprom = 'absent.bin'", "", RESULT_CANNOT_RUN, "absent.bin: cannot read"},
      {"flash = 'absent.bin'", "", RESULT_CANNOT_RUN, "absent.bin: cannot read"},
      {"types = 'absent.o'", "", RESULT_CANNOT_RUN, "absent.o"},
      {"cathces = {}", "", RESULT_ERROR, "unknown option 'cathces'; did you mean 'catches'?"},
      {"allow = { 'bad-wirte' }", "", RESULT_ERROR, "did you mean 'bad-write'?"},
      {"allow = { ['bad-write'] = true }", "", RESULT_ERROR, "'allow' must be a list"},
      {"flash = { saev = 'x' }", "", RESULT_ERROR, "did you mean 'save'?"},
      {"eeprom = 256", "", RESULT_ERROR, "from 0 to 255, not 256"},
      {"eeprom = true", "", RESULT_ERROR, "a file's name, a byte or \"random\", not true"},
      {"seed = 'x'", "", RESULT_ERROR, "'seed' must be a whole number"},
      {"skip = 1", "", RESULT_ERROR, "must be a reason"},
      {"frame_end = 'wlak'", "", RESULT_ERROR, "'walk'"},
      {"work_while = { eeprom = { 0, 1 } }", "", RESULT_ERROR, "in RAM"},
  };
  assert_cases(cases, COUNT_OF(cases));
  assert_outcome(run_file("scenario('a', print)"), RESULT_CANNOT_RUN, "no game to run");
}
END_TEST

START_TEST(each_scenario_keeps_the_game_and_options_it_was_declared_with) {
  problem_t problem;
  script_t *script = open_script("local options = {}\nscenario('before', print)\n"
                                 "for seed, name in ipairs { 'stuck.elf', 'walker.hex' } do\n"
                                 "  firmware(name) options.seed = seed\n"
                                 "  scenario(name, options,\n print) end firmware './walker.elf'",
                                 &problem);
  ck_assert_uint_eq(script_count(script), 3);
  ck_assert_int_eq(script_entry(script, 1).line, 5);
  ck_assert_str_eq(run_scenario(script, 0)->run.firmware.data, scratch_path("walker.elf"));
  const result_run_t *run = &run_scenario(script, 1)->run;
  ck_assert_str_eq(run->firmware.data, scratch_path("stuck.elf"));
  ck_assert_uint_eq(run->seed, 1);
}
END_TEST

START_TEST(the_command_line_overrides_the_script) {
  script_options = (script_options_t){.firmware = TEST_FIRMWARE "walker_stuck.elf",
                                      .game = {.seed = 7, .allowed = 1 << FAULT_BAD_WRITE}};
  const result_t *result = run_body("firmware = 'absent.elf', catches = 'absent.elf'",
                                    WALK "expect(game.vars.dot.x):equals(12)"
                                         "game:poke(game:address('stray_write'), 0x4000, 'u16')"
                                         "game:run() local first = math.random(0)"
                                         "math.randomseed(7) expect(math.random(0)):equals(first)");
  assert_outcome(result, RESULT_PASSED, NULL);
  ck_assert_uint_eq(result->catch_count, 0);
  ck_assert_uint_eq(result->run.warnings.count, 1);
}
END_TEST

START_TEST(a_game_that_changed_or_was_closed_is_opened_again) {
  const char *body = WALK "print(game.vars.dot.x)";
  ck_assert_str_eq(run_body("", body)->run.output.data, "15\n");
  shell("cd $SCRATCH && mv stuck.elf walker.elf && for i in 1 2 3 4 5 6 7; do cp walker.elf $i; "
        "done");
  ck_assert_str_eq(run_body("", body)->run.output.data, "12\n");
  const result_t *result = run_body("catches = { '1', '2', '3', '4', '5', '6', '7', '1' }", body);
  ck_assert_str_eq(result->catches[7].output.data, "12\n");
}
END_TEST

#define MATCH WALK "expect(game.screen):matches('gold/walk.png')"

START_TEST(a_golden_that_is_missing_or_differs_leaves_pictures) {
  script_options.reports = scratch_path("reports");
  const result_t *result = run_body("", MATCH);
  assert_outcome(result, RESULT_FAILED, "gold/walk.png is missing; --update writes it");
  ck_assert(!result->run.golden->exists);
  ck_assert_int_ne(access(scratch_path("gold/walk.png"), F_OK), 0);

  result = run_body("", "game:run() game.screen:save('gold/walk.png') " MATCH);
  assert_outcome(result, RESULT_FAILED, "walk.png, got another: 4 pixels differ");
  ck_assert_int_eq(result->run.golden->expected.picture.shade[0][10], SHADE_LIT);
  ck_assert_int_eq(result->run.golden->actual.shade[0][15], SHADE_LIT);
  ck_assert_uint_eq(result->run.written.count, 3);
  assert_contains(result->run.written.items[1].data, "/reports/failures/game-run-game-screen-save");
  assert_contains(read_text(result->run.written.items[2].data), "PNG");

  shell("rm -r $SCRATCH/reports && touch $SCRATCH/reports");
  assert_outcome(run_body("", MATCH), RESULT_FAILED, "cannot write");
  scratch_text("gold/walk.png", "text");
  assert_outcome(run_body("", MATCH), RESULT_ERROR, "walk.png");
}
END_TEST

START_TEST(update_writes_goldens_but_never_from_a_bug_build) {
  script_options.update = true;
  const char *body = ON_THE_BUG(
      "game.screen:save('bug') game:save_eeprom('bug')"
      "game.inputs:save('bug') game:record_sound('bug', print)") " expect(game.screen):matches('"
                                                                 "gold/walk.png')";
  const result_t *result = run_body(CATCHES, body);
  assert_outcome(result, RESULT_PASSED, NULL);
  ck_assert_str_eq(result->run.written.items[0].data, scratch_path("gold/walk.png"));
  assert_contains(result->catches[0].message.data, "4 pixels differ");
  ck_assert_int_ne(access(scratch_path("bug"), F_OK), 0);
  ck_assert_uint_eq(run_body(CATCHES, body)->run.written.count, 0);
}
END_TEST

typedef struct {
  probe_coverage_t coverage;
  int beats;
  buffer_t log;
} watcher_t;

static void count_beat(void *context) { ((watcher_t *)context)->beats++; }

static void log_path(void *context, const char *path) {
  buffer_printf(&((watcher_t *)context)->log, "%s;", strrchr(path, '/') + 1);
}

static void log_run(void *context, const script_run_t *run) {
  ((watcher_t *)context)->coverage.executed[0] += !run->is_bug_build;
  buffer_printf(&((watcher_t *)context)->log, "%s bug=%d more=%zu line=%u %s stack=%d;",
                result_status_name(run->record->status), run->is_bug_build, run->catch_count,
                jig_tag(run->jig), run->readings->items[0].path, (int)jig_budget(run->jig).stack);
}

START_TEST(the_runner_hears_of_each_run) {
  static watcher_t watcher;
  script_options = (script_options_t){.context = &watcher,
                                      .coverage = &watcher.coverage,
                                      .on_run_end = log_run,
                                      .on_progress = count_beat,
                                      .on_path = log_path};
  run_body(CATCHES, "game:budget { stack = 99 }\n" WALK "\nexpect(game.vars.dot.x):equals(15)");
  ck_assert_str_eq(watcher.log.data, "walker.elf;stuck.elf;"
                                     "passed bug=0 more=1 line=3 dot.x stack=99;"
                                     "failed bug=1 more=0 line=3 dot.x stack=99;");
  ck_assert_uint_eq(watcher.coverage.executed[0], 2); /* Its reset, and the mark of log_run. */
  ck_assert_int_ge(watcher.beats, 10);

  run_body("", "for _ = 1, 20000 do game:run(0)\n game:run(0) end return game.vars.dot.x");
  assert_contains(watcher.log.data, "line=0");
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, options_decide_the_verdict);
  tcase_add_test(tests, each_scenario_keeps_the_game_and_options_it_was_declared_with);
  tcase_add_test(tests, the_command_line_overrides_the_script);
  tcase_add_test(tests, a_game_that_changed_or_was_closed_is_opened_again);
  tcase_add_test(tests, a_golden_that_is_missing_or_differs_leaves_pictures);
  tcase_add_test(tests, update_writes_goldens_but_never_from_a_bug_build);
  tcase_add_test(tests, the_runner_hears_of_each_run);
}
