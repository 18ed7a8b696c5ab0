/* `game:explore` with a goal: scores, lasting progress, what a miss leaves, and soft locks. */
#include "tests/support/scripts.h"

#define ON_ERRANDS "firmware = 'errands.elf'"
#define WALK "buttons = { 'left', 'right' }, "
#define HUNT(setup, effort)                                                                        \
  "game:run() " setup "\n"                                                                         \
  "local keys = game:explore { " WALK "soft_locks = true, effort = " #effort ", shrink = 1000,\n"  \
  "  cell = function() return game.vars.x, game.vars.has_key end,\n"                               \
  "  goal = function() return game.vars.has_won end }\n"

static void link_programs(void) {
  shell("ln -s $TOP/" TEST_FIRMWARE "errands.elf $SCRATCH");
  script_options.reports = scratch_path("out");
}

static const char *output_of(const result_t *result) {
  assert_outcome(result, RESULT_PASSED, NULL);
  return buffer_text(&result->run.output);
}

START_TEST(a_score_is_climbed) {
  output_of(run_body("", "game:run()\n"
                         "local keys = game:explore { " WALK "effort = 1500, shrink = 500,\n"
                         "  score = function() return -math.abs(game.vars.dot.x - 31.25) end }\n"
                         "expect(game.last_search.score):equals(-0.25)\n"
                         "expect(keys.frames):equals(21)\n"
                         "game:play(keys) expect(game.vars.dot.x):equals(31)"));
}
END_TEST

/* The cell tells nothing of the lamps, and random walks seldom light half of them. */
static const char *const guides[] = {"", "score = function() return game.vars.lamps_lit end,"};

START_TEST(progress_that_no_cell_shows_is_followed) {
  link_programs();
  buffer_t body = {0};
  buffer_printf(&body,
                "game:run() game.vars.has_lamps, game.vars.has_clock = true, true\n"
                "local keys = game:explore { " WALK "%s effort = 25000, shrink = 0, depth = 3000,\n"
                "  cell = function() return game.vars.x end,\n"
                "  goal = function() return game.vars.lamps_lit == 24 end }\n"
                "game:play(keys) expect(game.vars.lamps[23]):equals(true)",
                guides[_i]);
  output_of(run_body(ON_ERRANDS, body.data));
  buffer_free(&body);
}
END_TEST

START_TEST(a_missed_goal_leaves_a_map_and_the_furthest_inputs) {
  link_programs();
  const char *output = output_of(
      run_body(ON_ERRANDS, "game:run()\n"
                           "expect(game:explore { " WALK "effort = 1500,\n"
                           "  cell = function() return 'hall', game.vars.x end,\n"
                           "  goal = function() return game.vars.x > 30 end }):equals(nil)\n"
                           "expect(game.frame):equals(1)\n"
                           "game:play(game.last_search.furthest) expect(game.vars.x):equals(24)"));
  assert_contains(output, "across, its value 2 from 2 to 24\n  ########S#############F\n");
  assert_contains(shell("cat $SCRATCH/out/failures/*furthest.keys").output, "right");
  assert_contains(shell("head -c 4 $SCRATCH/out/failures/*furthest.png").output, "PNG");
}
END_TEST

static const char *const locks[][2] = {
    {HUNT("game.vars.x = 8", 10000), "ran out of states: the buttons lead to "},
    {HUNT("game.vars.x, game.vars.has_clock = 8, true", 10000),
     "did not run out of states, so this is no proof"},
    /* A timer can doom him before the door shuts, but a tripwire cannot. */
    {HUNT("game.vars.has_tripwire = true", 10000), "is_shut = true"},
};

START_TEST(a_soft_lock_is_found_and_the_written_scenario_fails_again) {
  link_programs();
  const result_t *result = run_body(ON_ERRANDS, locks[_i][0]);
  assert_outcome(result, RESULT_FAILED, "soft lock: after these inputs");
  assert_contains(buffer_text(&result->run.message), locks[_i][1]);
  result = run_file(shell("cat $SCRATCH/out/failures/*finding.lua").output);
  assert_outcome(result, RESULT_FAILED, "no way to the goal was found from the start");
}
END_TEST

START_TEST(a_game_that_can_always_be_won_has_no_soft_lock) {
  link_programs();
  const char *body =
      HUNT("game.vars.reopens = true", 5000) "game:play(keys)\n"
                                             "expect(game.vars.has_won):equals(true)";
  assert_contains(output_of(run_body(ON_ERRANDS, body)), "found no soft lock, which is no proof");
}
END_TEST

START_TEST(mistakes_and_other_failures_are_named) {
  static const script_case_t cases[] = {
      {"", "game:explore { soft_locks = true }", RESULT_ERROR, "needs a 'goal'"},
      {"", "game:explore { score = 1 }", RESULT_ERROR, "'score' must be a function"},
      {"", "game:explore { score = function() return '1' end }", RESULT_ERROR, "must be a number"},
      {"", "game:explore { score = function() return 0 / 0 end }", RESULT_ERROR, "be a number"},
      {"", "game:explore { score = print, maximize = 'work' }", RESULT_ERROR, "not both"},
      {"", "game:explore { buttons = { 'a', up = true } }", RESULT_ERROR, "must be a list"},
      {ON_ERRANDS, HUNT("game.vars.faults_when_shut = true", 5000), RESULT_FAILED, "bad-write"},
  };
  link_programs();
  assert_cases(cases, COUNT_OF(cases));
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, a_score_is_climbed);
  tcase_add_loop_test(tests, progress_that_no_cell_shows_is_followed, 0, COUNT_OF(guides));
  tcase_add_test(tests, a_missed_goal_leaves_a_map_and_the_furthest_inputs);
  tcase_add_loop_test(tests, a_soft_lock_is_found_and_the_written_scenario_fails_again, 0,
                      COUNT_OF(locks));
  tcase_add_test(tests, a_game_that_can_always_be_won_has_no_soft_lock);
  tcase_add_test(tests, mistakes_and_other_failures_are_named);
}
