/* Snapshots, history and the board's outputs. */
#include <stdlib.h>

#include "../firmware/tests/outputs.h"
#include "base/random.h"
#include "bench/compare.h"
#include "game/jig/history.h"
#include "game/jig/planes.h"
#include "game/jig/timeline.h"
#include "program/scope/scope.h"
#include "tests/support/games.h"

static void assert_agree(jig_t *a, jig_t *b) {
  problem_t difference;
  ck_assert_msg(jigs_agree(a, b, &difference), "%s", difference.message);
}

static void wander(jig_t *jig, uint64_t seed) {
  random_t random = {seed};
  for (int i = 0; i < 25; i++) {
    if (random_below(&random, 2)) jig_set_buttons(jig, (uint8_t)random_below(&random, 64));
    uint32_t how = random_below(&random, 3), ms = random_below(&random, 30);
    jig_stop_t stop =
        how == 0 ? jig_run_frame(jig) : (how == 1 ? jig_run_ms : jig_run_frame_or_ms)(jig, ms);
    ck_assert_int_ne(stop, JIG_FAILED);
  }
}

START_TEST(restoring_and_running_equals_an_unbroken_run) {
  const char *path = _i % 2 ? "build/firmware/hat.elf" : TEST_FIRMWARE "sketch.elf";
  jig_t *unbroken = open_jig(path, JIG_ENGINE_FAST), *rewound = open_jig(path, JIG_ENGINE_FAST);
  wander(unbroken, (uint64_t)_i);
  wander(unbroken, 100);

  wander(rewound, (uint64_t)_i);
  jig_snapshot_t *snapshot = jig_save(rewound);
  wander(rewound, 200);
  ck_assert(jig_restore(rewound, snapshot));
  wander(rewound, 100);
  assert_agree(unbroken, rewound);

  ck_assert(!jig_restore(unbroken, snapshot));
  jig_close(unbroken);
  jig_close(rewound);
  jig_snapshot_free(snapshot);
}
END_TEST

START_TEST(the_inputs_replay_to_the_same_cycle) {
  jig_t *original = open_jig("build/firmware/doors.elf", JIG_ENGINE_FAST),
        *copy = open_jig("build/firmware/doors.elf", JIG_ENGINE_FAST);
  wander(original, (uint64_t)_i);
  keys_t keys = {0};
  bool exact;
  ck_assert(jig_inputs(original, &keys, &exact) && exact);
  ck_assert(jig_play(copy, &keys));
  ck_assert_uint_eq(jig_cycle(copy), jig_cycle(original));
  jig_run_frame(original);
  jig_set_buttons(copy, jig_buttons(original));
  jig_run_frame(copy);
  assert_agree(original, copy);

  jig_write(original, SPACE_DATA, RAM_START, "x", 1);
  ck_assert(jig_inputs(original, &keys, &exact) && !exact);
  keys_free(&keys);
  jig_close(original);
  jig_close(copy);
}
END_TEST

typedef struct {
  jig_t *jig;
  uint64_t digest;
} witness_t;

static bool digest_frame(void *context, const probe_frame_t *frame) {
  witness_t *witness = context;
  uint64_t ram[RAM_END / 8];
  jig_read(witness->jig, SPACE_DATA, 0, ram, sizeof ram);
  for (size_t i = 0; i < COUNT_OF(ram); i++) witness->digest = random_mix(witness->digest ^ ram[i]);
  witness->digest += frame->work + jig_tag(witness->jig);
  return true;
}

START_TEST(a_replay_sees_every_frame_again_and_comes_back) {
  jig_t *jig = open_jig("build/firmware/hat.elf", JIG_ENGINE_FAST);
  witness_t first = {jig, 0}, second = {jig, 0};
  jig_observer_t observer = {.on_frame = digest_frame, .context = &first};
  jig_observe(jig, &observer);
  wander(jig, 1);
  jig_write(jig, SPACE_DATA, RAM_END - 400, "poke", 4);
  jig_write(jig, SPACE_EEPROM, 500, "poke", 4);
  jig_set_tag(jig, 7);
  wander(jig, 2);
  jig_reset(jig);
  wander(jig, 3);
  jig_set_pc(jig, 0);
  wander(jig, 4);

  uint64_t cycle = jig_cycle(jig);
  ck_assert(
      jig_replay(jig, &(jig_replay_t){.observer = &(jig_observer_t){digest_frame, &second, NULL}}));
  ck_assert_uint_ne(first.digest, 0);
  ck_assert_uint_eq(second.digest, first.digest);
  ck_assert_uint_eq(jig_cycle(jig), cycle);
  jig_close(jig);
}
END_TEST

typedef struct {
  witness_t witness;
  uint64_t after, frames_seen;
} late_witness_t;

static bool digest_late_frame(void *context, const probe_frame_t *frame) {
  late_witness_t *late = context;
  late->frames_seen++;
  return frame->number <= late->after || digest_frame(&late->witness, frame);
}

/* Pokes fall on the very cycle of a waypoint, and futures that were abandoned leave theirs. */
START_TEST(a_replay_that_skips_the_start_sees_the_same_end) {
  jig_t *jig = open_jig(TEST_FIRMWARE "walker.elf", JIG_ENGINE_FAST);
  for (uint8_t round = 1; round <= 3; round++) {
    jig_snapshot_t *fork = jig_save(jig);
    for (int future = 0; future < 2; future++) {
      ck_assert(jig_restore(jig, fork));
      wander(jig, 2 * (uint64_t)round + (uint64_t)future);
      while (jig_frame(jig) < 256U * round) jig_run_frame(jig);
      jig_write(jig, SPACE_DATA, RAM_END - 400, &(uint8_t){(uint8_t)(round + 8 * future)}, 1);
    }
    jig_snapshot_free(fork);
  }
  wander(jig, 9);

  for (uint64_t after = 511; after <= 512; after++) {
    late_witness_t whole = {{jig, 0}, after, 0}, part = whole;
    ck_assert(jig_replay(
        jig, &(jig_replay_t){.observer = &(jig_observer_t){digest_late_frame, &whole, NULL}}));
    ck_assert(jig_replay(
        jig, &(jig_replay_t){.observer = &(jig_observer_t){digest_late_frame, &part, NULL},
                             .may_skip = {after, UINT64_MAX}}));
    ck_assert_uint_eq(part.witness.digest, whole.witness.digest);
    ck_assert_uint_eq(part.frames_seen, jig_frame(jig) - after / 256 * 256);
  }
  jig_close(jig);
}
END_TEST

START_TEST(a_long_shared_history_lists_what_was_put_in) {
  enum { ENTRIES = 2000 };
  static history_entry_t given[ENTRIES];
  history_t *history = NULL, *held = NULL;
  random_t random = {(uint64_t)_i};
  uint64_t cycle = 0;
  for (uint32_t i = 0; i < ENTRIES; i++) {
    cycle += random_next(&random) >> (16 + random_below(&random, 48));
    given[i] = (history_entry_t){.end_cycle = cycle,
                                 .length = (uint32_t)random_next(&random),
                                 .tag = i,
                                 .kind = (history_kind_t)random_below(&random, HISTORY_RESET + 1),
                                 .buttons = (uint8_t)random_below(&random, 64),
                                 .cut_short = random_below(&random, 2)};
    if (random_below(&random, 300) == 0) history_assign(&held, history);
    ck_assert(history_append(&history, given[i]));
  }

  size_t count;
  history_entry_t *listed = history_list(history, 0, &count);
  ck_assert_uint_eq(count, ENTRIES);
  for (const history_entry_t *a = given, *b = listed; a < given + ENTRIES; a++, b++)
    ck_assert(a->end_cycle == b->end_cycle && a->length == b->length && a->tag == b->tag &&
              a->kind == b->kind && a->buttons == b->buttons && a->cut_short == b->cut_short);
  free(listed);
  history_assign(&history, NULL);
  history_assign(&held, NULL);
}
END_TEST

START_TEST(starting_again_equals_opening_afresh) {
  jig_t *used = open_jig(TEST_FIRMWARE "outputs.elf", JIG_ENGINE_FAST),
        *fresh = open_jig(TEST_FIRMWARE "outputs.elf", JIG_ENGINE_FAST);
  problem_t problem;
  ck_assert(jig_start(used, &(game_options_t){.eeprom = "random", .seed = 5}, &problem));
  wander(used, 1);
  ck_assert(jig_start(used, &(game_options_t){0}, &problem));
  wander(used, 2);
  wander(fresh, 2);
  assert_agree(used, fresh);
  jig_close(used);
  jig_close(fresh);
}
END_TEST

static void set(jig_t *jig, const char *name, uint16_t value) {
  scope_t *scope = scope_open(jig_symbols(jig), (memory_t){0});
  object_t object;
  ck_assert(scope_find(scope, name, &object, &(problem_t){0}));
  jig_write(jig, SPACE_DATA, object.address, &value, object_size(&object));
  scope_close(scope);
}

static jig_t *perform(uint16_t act, uint16_t half_period) {
  jig_t *jig = open_jig(TEST_FIRMWARE "outputs.elf", JIG_ENGINE_FAST);
  jig_run_frame(jig);
  set(jig, "act", act);
  set(jig, "half_period", half_period);
  for (int i = 0; i < 6; i++) ck_assert_int_eq(jig_run_frame(jig), JIG_FRAME);
  return jig;
}

START_TEST(the_led_follows_pins_and_pwm) {
  uint8_t rgb[3];
  jig_t *jig = perform(_i ? LED_BY_PWM : LED_BY_PINS, 0);
  jig_led(jig, rgb);
  ck_assert_mem_eq(rgb, _i ? "\0\xC8\0" : "\xFF\0\0", 3);
  jig_close(jig);
}
END_TEST

static void count_rises(void *context, int16_t sample) {
  int *rises_and_last = context;
  rises_and_last[0] += sample > rises_and_last[1];
  rises_and_last[1] = sample;
}

START_TEST(a_tone_has_its_pitch_however_it_is_made) {
  uint16_t half_period = _i < 3 ? 2000 : 25000;
  double hertz = 1e6 / half_period;
  jig_t *jig = perform((uint16_t)(_i < 3 ? TONE_BY_TIMER3 + _i : TONE_BY_INTERRUPT), half_period);
  ck_assert_double_eq_tol(jig_tone(jig), hertz, 0.1);

  int rises_and_last[2] = {0, INT16_MAX};
  *jig_probes(jig) = (probes_t){.on_sample = count_rises, .sample_context = rises_and_last};
  jig_run_ms(jig, 100);
  ck_assert_double_eq_tol(rises_and_last[0], hertz / 10, 1.5);

  set(jig, "act", 0);
  jig_run_ms(jig, 80);
  ck_assert_double_eq(jig_tone(jig), 0);
  jig_close(jig);
}
END_TEST

START_TEST(fast_pwm_is_a_level_and_no_tone) {
  jig_t *jig = perform(LEVEL_BY_PWM, 0);
  int rises_and_last[2] = {0, INT16_MAX};
  *jig_probes(jig) = (probes_t){.on_sample = count_rises, .sample_context = rises_and_last};
  jig_run_frame(jig);
  ck_assert_double_eq(jig_tone(jig), 0);
  ck_assert_int_eq(rises_and_last[0], 0);
  ck_assert_double_eq_tol(rises_and_last[1], 12000 * (0.2 - 0.8), 2);
  jig_close(jig);
}
END_TEST

START_TEST(planes_blend_by_their_contrast) {
  jig_t *jig = perform(GREY_PLANES, 0);
  picture_t picture;
  ck_assert(jig_is_greyscale(jig));
  planes_t *planes = planes_open(2);
  for (int i = 0; i < 3 && jig_run_frame(jig) == JIG_FRAME; i++) planes_add(planes, jig);
  planes_blend(planes, jig, &picture);
  free(planes);
  ck_assert_mem_eq(picture.shade[0], "\x00\x55\xAA\xFF", 4);
  jig_close(jig);
}
END_TEST

START_TEST(a_dim_plane_counts_for_half_of_the_brightest) {
  jig_t *jig = open_jig(TEST_FIRMWARE "three_planes.elf", JIG_ENGINE_FAST);
  picture_t picture;
  planes_t *planes = planes_open(0);
  for (int i = 0; i < 7 && jig_run_frame(jig) == JIG_FRAME; i++) planes_add(planes, jig);
  planes_blend(planes, jig, &picture);
  free(planes);
  ck_assert_mem_eq(picture.shade[0], "\x00\x40\x80\xFF", 4);
  jig_close(jig);
}
END_TEST

START_TEST(serial_text_goes_with_its_snapshot) {
  jig_t *jig = perform(CHATTER, 0);
  jig_snapshot_t *before = jig_save(jig);
  jig_set_buttons(jig, 1 << BUTTON_A);
  jig_run_frame(jig);
  jig_snapshot_t *with_a = jig_save(jig);

  scoped_buffer_t again = {0}, restored = {0}, excerpt = {0};
  jig_restore(jig, before);
  jig_run_frame(jig);
  jig_serial(jig, &again);
  ck_assert_uint_eq(strspn(again.data, "."), 7 * 3000);
  jig_restore(jig, with_a);
  jig_serial(jig, &restored);
  ck_assert_uint_eq(strspn(restored.data, "."), 6 * 3000);
  ck_assert_uint_eq(restored.size, 7 * 3000);
  jig_serial_excerpt(jig, &excerpt);
  assert_contains(excerpt.data, "(4616 earlier bytes are left out)\n...");
  jig_snapshot_free(before);
  jig_snapshot_free(with_a);
  jig_close(jig);
}
END_TEST

START_TEST(fx_data_that_cannot_fit_is_refused) {
  jig_t *jig = open_jig(TEST_FIRMWARE "outputs.elf", JIG_ENGINE_FAST);
  ck_assert_int_eq(shell("truncate -s 16M $SCRATCH/data").status, 0);
  problem_t problem;
  game_options_t setup = {.flash = scratch_path("data"), .flash_save = scratch_text("save", "S")};
  ck_assert(!jig_start(jig, &setup, &problem));
  assert_contains(problem.message, "do not fit the 16 MB flash");
  jig_close(jig);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, restoring_and_running_equals_an_unbroken_run, 0, 4);
  tcase_add_loop_test(tests, the_inputs_replay_to_the_same_cycle, 0, 8);
  tcase_add_test(tests, a_replay_sees_every_frame_again_and_comes_back);
  tcase_add_test(tests, a_replay_that_skips_the_start_sees_the_same_end);
  tcase_add_loop_test(tests, a_long_shared_history_lists_what_was_put_in, 0, 2);
  tcase_add_test(tests, starting_again_equals_opening_afresh);
  tcase_add_loop_test(tests, the_led_follows_pins_and_pwm, 0, 2);
  tcase_add_loop_test(tests, a_tone_has_its_pitch_however_it_is_made, 0, 4);
  tcase_add_test(tests, fast_pwm_is_a_level_and_no_tone);
  tcase_add_test(tests, planes_blend_by_their_contrast);
  tcase_add_test(tests, a_dim_plane_counts_for_half_of_the_brightest);
  tcase_add_test(tests, serial_text_goes_with_its_snapshot);
  tcase_add_test(tests, fx_data_that_cannot_fit_is_refused);
}
