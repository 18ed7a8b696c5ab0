/* The search and its parts, through the C interface. */
#include "base/array.h"
#include "game/explore/archive.h"
#include "game/explore/hang.h"
#include "game/explore/presses.h"
#include "game/explore/shrink.h"
#include "tests/support/games.h"

enum { LEFT = 1 << BUTTON_LEFT, RIGHT = 1 << BUTTON_RIGHT, A = 1 << BUTTON_A };

static explore_plan_t whole_game_plan(uint64_t effort) {
  return (explore_plan_t){.buttons = ALL_BUTTONS,
                          .depth = 10000,
                          .effort = effort,
                          .failure_shrinking = 10000,
                          .finds_all = true,
                          .reports_hangs = true};
}

static explore_outcome_t search(jig_t *jig, explore_plan_t plan) {
  explore_outcome_t outcome;
  problem_t problem;
  ck_assert_msg(explore(jig, &plan, &outcome, &problem), "%s", problem.message);
  return outcome;
}

static const char *text_of(const keys_t *keys) {
  const char *path = scratch_path("found.keys");
  ck_assert(keys_save(keys, path, &(problem_t){0}));
  return strchr(read_text(path), '\n') + 1;
}

static void add_turns(turns_t *path, uint8_t turn, size_t times) {
  while (times-- > 0) buffer_append(path, &turn, 1);
}

START_TEST(a_path_becomes_keys) {
  turns_t path = {0};
  add_turns(&path, RIGHT, 2);
  add_turns(&path, RIGHT | TURN_SILENT, 3); /* With the next turn, one slow frame. */
  add_turns(&path, RIGHT, 1);
  add_turns(&path, RIGHT | A | TURN_SILENT, 2);
  add_turns(&path, TURN_SILENT, 100); /* Too long for a keys file to wait for. */
  add_turns(&path, 0, 1);
  add_turns(&path, A, 1);
  keys_t keys = {0};
  ck_assert(turns_to_keys(&path, &keys));
  ck_assert_str_eq(text_of(&keys), "3 right\n128ms right+a\n6400ms\n1\n1 a\n");
  ck_assert_uint_eq(turns_presses(&path), 3);
  ck_assert_uint_eq(turns_cost(&path), 5 + 105 * 4 + 3 * PRESS_COST);
  ck_assert_uint_eq(keys_frames(&keys), 5 + 102 * 4);
  keys_free(&keys);
  buffer_free(&path);
}
END_TEST

START_TEST(presses_are_allowed_ones_held_for_human_times) {
  random_t random = {1};
  for (int series = 0; series < 500; series++) {
    uint8_t allowed = (uint8_t)(1 + random_below(&random, ALL_BUTTONS));
    presses_t presses = presses_begin(&random, allowed, ALL_BUTTONS);
    unsigned held = presses_next(&presses, &random), turns = 3, strays = held & ~allowed, brief = 0;
    for (int turn = 0; turn < 200; turn++, turns++) {
      unsigned buttons = presses_next(&presses, &random);
      strays |= buttons & ~allowed;
      if (buttons == held) continue;
      brief += turns < 3;
      held = buttons;
      turns = 0;
    }
    ck_assert_uint_eq(strays, 0);
    ck_assert_uint_eq(brief, 0);
  }
}
END_TEST

/* Counts them by picking, so each must be at a frame of its own. */
static size_t count_kept(archive_t *archive, const walker_t *walker) {
  static bool is_kept[1000];
  size_t count = 0;
  random_t random = {1};
  for (int pick = 0; pick < 1000; pick++) {
    archive_pick(archive, &random);
    ck_assert_uint_lt(walker->position.frames, COUNT_OF(is_kept));
    count += !is_kept[walker->position.frames];
    is_kept[walker->position.frames] = true;
  }
  return count;
}

START_TEST(the_archive_stays_within_its_memory_and_remembers_dropped_cells) {
  enum { MEMORY = 100000 };
  explore_plan_t plan = whole_game_plan(0);
  walker_t walker = {.jig = open_jig(TEST_FIRMWARE "corridor.hex", JIG_ENGINE_FAST),
                     .plan = &plan,
                     .tally = &(explore_tally_t){0},
                     .problem = &(problem_t){""}};
  walker_open(&walker);
  archive_t *archive = archive_open(&walker, (unsigned[QUEUE_COUNT]){1}, MEMORY);
  size_t new_cells = 0;
  for (uint64_t cell = 0; cell < 200; cell++) {
    walker_turn(&walker, 0);
    new_cells += archive_enter_cell(archive, cell % 100, 0);
  }
  ck_assert_uint_eq(new_cells, 100);
  size_t bytes = count_kept(archive, &walker) * checkpoint_size(&walker.start);
  ck_assert_uint_gt(bytes, MEMORY / 2);
  ck_assert_uint_le(bytes, MEMORY);

  /* With more cells than even the index holds, the oldest are forgotten. */
  for (uint64_t cell = 100; cell < 100000; cell++) archive_enter_cell(archive, cell, 0);
  ck_assert(archive_enter_cell(archive, 50, 0));
  archive_close(archive);
  walker_close(&walker);
  jig_close(walker.jig);
}
END_TEST

static bool look_for_x(void *jig, bool wants_cell, explore_observation_t *observation) {
  (void)wants_cell;
  picture_t picture;
  jig_screen(jig, &picture);
  observation->is_goal = picture.shade[0][25] == SHADE_LIT;
  return true;
}

/* The dot starts at 10, and the goal is at 25. */
START_TEST(any_wandering_shrinks_to_the_straight_way) {
  jig_t *jig = open_jig(TEST_FIRMWARE "walker.hex", JIG_ENGINE_FAST);
  explore_plan_t plan = {.buttons = LEFT | RIGHT, .hooks = {jig, .look = look_for_x}};
  walker_t walker = {
      .jig = jig, .plan = &plan, .tally = &(explore_tally_t){0}, .problem = &(problem_t){""}};
  walker_open(&walker);
  random_t random = {(uint64_t)_i};
  uint8_t choices[] = {0, LEFT, RIGHT, RIGHT};
  while (walker_turn(&walker, choices[random_below(&random, 4)]).kind != FINDING_GOAL) continue;

  turns_t path = {0};
  turns_assign(&path, &walker.path);
  ck_assert_uint_gt(path.size, 15);
  shrink(&walker, &(finding_t){.kind = FINDING_GOAL}, NULL, 5000, &path);
  ck_assert_uint_eq(path.size, 15);
  ck_assert_uint_eq(turns_presses(&path), 1);
  buffer_free(&path);
  walker_close(&walker);
  jig_close(jig);
}
END_TEST

START_TEST(a_fault_and_a_hang_are_found_behind_a_menu_and_replay) {
  jig_t *jig = open_jig(TEST_FIRMWARE "menu.hex", JIG_ENGINE_FAST);
  explore_outcome_t outcome = search(jig, whole_game_plan(24000));
  ck_assert_uint_eq(jig_cycle(jig), 0);
  ck_assert_uint_eq(outcome.finding_count, 2); /* Leaving for the bootloader is not one. */
  ck_assert_int_ne(outcome.findings[0].kind, outcome.findings[1].kind);
  for (const finding_t *found = outcome.findings; found < outcome.findings + 2; found++) {
    bool is_hang = found->kind == FINDING_HANG;
    ck_assert_uint_eq(found->presses, is_hang ? 3 : 5);
    ck_assert_uint_le(found->frames, 8);
    ck_assert(jig_start(jig, &(game_options_t){0}, &(problem_t){0}));
    ck_assert(!jig_play(jig, &found->keys));
    ck_assert_int_eq(jig_failure(jig)->kind, is_hang ? JIG_NO_PICTURE : JIG_FAULT);
  }
  explore_outcome_free(&outcome);
  jig_close(jig);
}
END_TEST

/* The delays of start-up are 20 ms each, and the work that right adds is 5. */
START_TEST(a_silent_title_and_a_pause_are_no_hangs_nor_is_start_up_the_slowest_frame) {
  jig_t *jig = open_jig(TEST_FIRMWARE "silent_title.hex", JIG_ENGINE_FAST);
  explore_plan_t plan = whole_game_plan(20000);
  plan.maximize = EXPLORE_WORK;
  explore_outcome_t outcome = search(jig, plan);
  ck_assert_uint_eq(outcome.finding_count, 0);
  ck_assert_uint_gt(outcome.tally.maximum, 5 * CYCLES_PER_MS);
  ck_assert_uint_lt(outcome.tally.maximum, 10 * CYCLES_PER_MS);
  ck_assert(jig_play(jig, &outcome.result.keys));
  ck_assert_uint_eq(jig_last_frame(jig)->work, outcome.tally.maximum);
  explore_outcome_free(&outcome);
  jig_close(jig);
}
END_TEST

START_TEST(one_long_delay_is_no_hang_but_endless_short_ones_are) {
  jig_t *jig = open_jig(TEST_FIRMWARE "long_delay.hex", JIG_ENGINE_FAST);
  jig_set_buttons(jig, 1 << (_i ? BUTTON_B : BUTTON_A));
  jig_run_ms(jig, 100);
  uint64_t cycle = jig_cycle(jig);
  ck_assert_int_eq(hang_is_intended(jig), !_i);
  ck_assert_uint_eq(jig_cycle(jig), cycle);
  jig_close(jig);
}
END_TEST

START_TEST(both_engines_give_one_result_and_another_seed_another) {
  explore_outcome_t outcomes[3];
  for (int i = 0; i < 3; i++) {
    jig_t *jig = open_jig("build/firmware/hat.hex", i ? JIG_ENGINE_FAST : JIG_ENGINE_SIMAVR);
    explore_plan_t plan = whole_game_plan(100);
    plan.maximize = EXPLORE_WORK;
    plan.seed = i == 2;
    outcomes[i] = search(jig, plan);
    jig_close(jig);
  }
  ck_assert_uint_eq(outcomes[0].tally.frames, 100);
  ck_assert_mem_eq(&outcomes[0].tally, &outcomes[1].tally, sizeof outcomes[0].tally);
  ck_assert_mem_ne(&outcomes[0].tally, &outcomes[2].tally, sizeof outcomes[0].tally);
  const char *reference = text_of(&outcomes[0].result.keys);
  ck_assert_str_eq(reference, text_of(&outcomes[1].result.keys));
  for (int i = 0; i < 3; i++) explore_outcome_free(&outcomes[i]);
}
END_TEST

static bool stop(void *context, const explore_tally_t *tally) {
  (void)context;
  return tally->frames < 300;
}

START_TEST(a_hook_ends_the_search) {
  jig_t *jig = open_jig(TEST_FIRMWARE "corridor.hex", JIG_ENGINE_FAST);
  explore_plan_t plan = whole_game_plan(100000);
  plan.hooks.on_progress = stop;
  explore_outcome_t outcome;
  problem_t problem;
  ck_assert(!explore(jig, &plan, &outcome, &problem));
  ck_assert_str_eq(problem.message, "the search was stopped");
  ck_assert_uint_lt(outcome.tally.frames, 600);
  ck_assert_ptr_null(jig_probes(jig)->novelty);
  explore_outcome_free(&outcome);
  jig_close(jig);
}
END_TEST

START_TEST(a_white_led_hides_no_hang_but_a_flashlight_is_none) {
  static const struct {
    uint8_t held;
    const char *eeprom;
    size_t hangs;
  } cases[] = {{0, NULL, 1}, {0, "0", 1}, {1 << BUTTON_UP, NULL, 0}};
  jig_t *jig = jig_open(TEST_FIRMWARE "white_led.hex",
                        &(game_options_t){.eeprom = cases[_i].eeprom}, &(problem_t){0});
  jig_set_buttons(jig, cases[_i].held);
  jig_run_ms(jig, 10);
  explore_plan_t plan = whole_game_plan(500);
  plan.failure_shrinking = 0;
  explore_outcome_t outcome = search(jig, plan);
  ck_assert_uint_eq(outcome.finding_count, cases[_i].hangs);
  ck_assert_int_eq(outcome.findings[0].kind, cases[_i].hangs ? FINDING_HANG : FINDING_NONE);
  explore_outcome_free(&outcome);
  jig_close(jig);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, a_white_led_hides_no_hang_but_a_flashlight_is_none, 0, 3);
  tcase_add_loop_test(tests, one_long_delay_is_no_hang_but_endless_short_ones_are, 0, 2);
  tcase_add_test(tests, a_path_becomes_keys);
  tcase_add_test(tests, presses_are_allowed_ones_held_for_human_times);
  tcase_add_test(tests, the_archive_stays_within_its_memory_and_remembers_dropped_cells);
  tcase_add_loop_test(tests, any_wandering_shrinks_to_the_straight_way, 0, 4);
  tcase_add_test(tests, a_fault_and_a_hang_are_found_behind_a_menu_and_replay);
  tcase_add_test(tests, a_silent_title_and_a_pause_are_no_hangs_nor_is_start_up_the_slowest_frame);
  tcase_add_test(tests, both_engines_give_one_result_and_another_seed_another);
  tcase_add_test(tests, a_hook_ends_the_search);
}
