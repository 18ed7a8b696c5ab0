/* Profiles of firmware/tests/profiled.c, whose calls and loops are all known. */
#include <stdio.h>

#include "game/measure/blame.h"
#include "game/measure/profiler.h"
#include "game/measure/replay_profile.h"
#include "os/file.h"
#include "tests/support/games.h"

static problem_t problem;
static jig_t *jig;
static profile_t profile;
static buffer_t text;

static void run(int frames) {
  for (int i = 0; i < frames; i++) ck_assert_int_eq(jig_run_frame(jig), JIG_FRAME);
}

static void begin(const char *game, int engine, int frames) {
  jig = open_jig(game, engine);
  run(frames);
}

static void end(void) {
  profile_free(&profile);
  buffer_free(&text);
  jig_close(jig);
}

static profile_cost_t cost_of(const char *name) {
  const profile_function_t *function = profile_find(&profile, name);
  ck_assert_msg(function, "%s is not in the profile", name);
  return function->cost;
}

static uint64_t sum_of_self(void) {
  uint64_t sum = 0;
  for (size_t i = 0; i < profile.function_count; i++) sum += profile.functions[i].cost.self;
  return sum;
}

static uint64_t burn_cycles(uint64_t laps) { return 4 * laps - 1 + 4; }

START_TEST(a_loop_of_known_length_is_measured_to_the_cycle) {
  begin(TEST_FIRMWARE "profiled.elf", _i, 3);
  uint64_t work = jig_last_frame(jig)->work;
  const uint8_t laps[] = {1234 % 256, 1234 / 256};
  const variable_t *variable = symbols_variable_at(jig_symbols(jig), SPACE_DATA, RAM_START);
  ck_assert_str_eq(variable->name, "laps");
  ck_assert(jig_write(jig, SPACE_DATA, RAM_START, laps, sizeof laps));
  run(1);
  ck_assert_uint_eq(jig_last_frame(jig)->work - work, burn_cycles(1234) - burn_cycles(1000));

  ck_assert(jig_profile(jig, &(profile_request_t){.of_frame = &profile, .frame = 4}));
  ck_assert_uint_eq(cost_of("burn").self, 3 * burn_cycles(100) + burn_cycles(10) +
                                              2 * burn_cycles(50) + burn_cycles(1234));
  ck_assert_uint_eq(sum_of_self(), jig_last_frame(jig)->period);
  end();
}
END_TEST

START_TEST(self_cycles_add_up_to_the_cycles_run) {
  begin(_i ? TEST_FIRMWARE "profiled.hex" : TEST_FIRMWARE "profiled.elf", JIG_ENGINE_FAST, 3);
  jig_run_ms(jig, 7);
  jig_reset(jig);
  run(2);
  profile_t frame = {0};
  ck_assert(jig_profile(jig, &(profile_request_t){&profile, 0, .of_frame = &frame, .frame = 5}));
  ck_assert_uint_eq(sum_of_self(), jig_cycle(jig));
  ck_assert_uint_eq(profile.cycles, jig_cycle(jig));
  ck_assert_uint_eq(frame.cycles, jig_last_frame(jig)->period);
  ck_assert_uint_eq(cost_of("(start-up)").calls, 2);
  ck_assert_uint_eq(cost_of("TIMER1_COMPA_vect").calls, 5);
  profile_free(&frame);
  end();
}
END_TEST

static void profile_ten_frames(const char *game) {
  begin(game, JIG_ENGINE_FAST, 2);
  uint64_t from = jig_cycle(jig);
  run(10);
  ck_assert(jig_profile(jig, &(profile_request_t){&profile, .from = from}));
  ck_assert_uint_eq(profile.cycles, jig_cycle(jig) - from);
}

START_TEST(every_kind_of_call_is_counted_and_credited) {
  profile_ten_frames(TEST_FIRMWARE "profiled.elf");
  ck_assert_uint_eq(cost_of("inlined").calls, 30);
  ck_assert_uint_eq(cost_of("inlined").total, cost_of("inlined").self + 30 * burn_cycles(100));
  ck_assert_uint_eq(cost_of("tail_caller").total, 10 * (1 + 1 + 3 + burn_cycles(10)));
  ck_assert_uint_eq(cost_of("burn").calls, 10 * (3 + 1 + 2 + 1));
  ck_assert_uint_eq(cost_of("recurse").calls, 50);
  ck_assert_uint_eq(cost_of("recurse").total, cost_of("recurse").self);
  ck_assert_uint_eq(cost_of("choose").calls, 10);
  ck_assert_uint_eq(cost_of("choose").total,
                    cost_of("choose").self + cost_of("__tablejump2__").self);
  ck_assert_uint_eq(cost_of("__tablejump2__").total, cost_of("__tablejump2__").self);
  ck_assert_uint_eq(cost_of("catch_leap").calls, 10);
  ck_assert_uint_eq(cost_of("longjmp").total, cost_of("longjmp").self);
  ck_assert_uint_eq(cost_of("setjmp").total, cost_of("setjmp").self);
  ck_assert_uint_eq(cost_of("before_leap").total, 10 * (4 + 8) + cost_of("longjmp").total);
  ck_assert_uint_eq(cost_of("TIMER1_COMPA_vect").calls, 10);
  ck_assert_uint_eq(cost_of("main").total + cost_of("TIMER1_COMPA_vect").total +
                        cost_of(PROFILE_SLEEP).total,
                    profile.cycles);
  ck_assert_ptr_null(profile_find(&profile, "never_called"));

  profile_format_folded(&profile, &text);
  assert_contains(buffer_text(&text), "\nmain;update;tail_caller;burn 430\n");
  assert_contains(buffer_text(&text), "\nmain;update;inlined;burn 12090\n");
  end();
}
END_TEST

START_TEST(a_line_has_its_own_cycles_and_those_of_its_calls) {
  profile_ten_frames(TEST_FIRMWARE "profiled.elf");
  uint32_t declared = profile_find(&profile, "draw_tile")->declared.number, found = 0;
  for (const profile_line_t *line = profile.lines; line < profile.lines + profile.line_count;
       line++) {
    if (strcmp(profile.functions[line->function].name, "draw_tile") != 0 ||
        line->line.number != declared + 1)
      continue;
    profile_cost_t expected = {20, 20 * (1 + 1 + 4), 20 * (1 + 1 + 4 + burn_cycles(50))};
    ck_assert_mem_eq(&line->cost, &expected, sizeof expected);
    found++;
  }
  ck_assert_uint_eq(found, 1);
  end();
}
END_TEST

START_TEST(without_symbols_functions_go_by_address) {
  begin(TEST_FIRMWARE "profiled.elf", JIG_ENGINE_FAST, 0);
  uint16_t address;
  ck_assert(symbols_function_address(jig_symbols(jig), "draw_tile", &address, &problem));
  jig_close(jig);
  char name[16];
  snprintf(name, sizeof name, "0x%04X", address);
  profile_ten_frames(TEST_FIRMWARE "profiled.hex");
  ck_assert_uint_eq(cost_of(name).calls, 20);
  ck_assert_uint_eq(cost_of(name).total, cost_of(name).self + 20 * burn_cycles(50));
  ck_assert_uint_eq(profile.line_count, 0);
  end();
}
END_TEST

START_TEST(callgrind_annotate_agrees_with_the_profile) {
  profile_ten_frames(TEST_FIRMWARE "profiled.elf");
  profile_format_callgrind(&profile, "game", &text);
  ck_assert(file_write_buffer(scratch_path("out"), &text, &problem));
  const char *const names[] = {"burn", "update", "inlined", "draw_level", PROFILE_SLEEP};
  for (int inclusive = 0; inclusive < 2; inclusive++) {
    outcome_t viewer = shell("cd $SCRATCH && callgrind_annotate --threshold=100 --auto=no "
                             "--show-percs=no --inclusive=%s out | sed 's/,//g; s/ *[^ ]*:/ /; "
                             "s/^ */ /'",
                             inclusive ? "yes" : "no");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
      char row[64];
      snprintf(row, sizeof row, " %llu %s\n",
               (unsigned long long)(inclusive ? cost_of(names[i]).total : cost_of(names[i]).self),
               names[i]);
      assert_contains(viewer.output, row);
    }
  }
  end();
}
END_TEST

static const struct {
  button_t button;
  const char *guilty, *growth, *also;
} BREACHES[] = {
    {BUTTON_A, "work:\n  draw_level (", "called from main\n", "calls from 2 to 100"},
    {BUTTON_B, "work:\n  burn (", ": +16000 cycles", "called from main > update"},
    {BUTTON_DOWN, "work:\n  build_chunk (", " cycles in 1 call\n", "also dig ("},
};

START_TEST(a_broken_budget_names_the_guilty_function_first) {
  begin(TEST_FIRMWARE "profiled.elf", JIG_ENGINE_FAST, 6);
  jig_set_budget(jig, (jig_budget_t){.work = jig_last_frame(jig)->work + 100});
  jig_set_buttons(jig, (uint8_t)(1U << BREACHES[_i].button));
  ck_assert_int_eq(jig_run_frame(jig), JIG_FAILED);
  uint64_t cycle = jig_cycle(jig);
  blame_describe_failure(jig, (heartbeat_t){0}, &text);
  assert_contains(buffer_text(&text), BREACHES[_i].guilty);
  assert_contains(buffer_text(&text), BREACHES[_i].growth);
  assert_contains(buffer_text(&text), BREACHES[_i].also);
  ck_assert(jig_cycle(jig) == cycle && jig_failure(jig)->kind == JIG_OVER_WORK);
  end();
}
END_TEST

START_TEST(a_budget_that_never_held_names_the_largest_work) {
  begin(TEST_FIRMWARE "profiled.elf", JIG_ENGINE_FAST, 3);
  jig_set_budget(jig, (jig_budget_t){.work = 100});
  ck_assert_int_eq(jig_run_frame(jig), JIG_FAILED);
  blame_describe_failure(jig, (heartbeat_t){0}, &text);
  assert_contains(buffer_text(&text), "no typical frame kept to the budget");
  assert_contains(buffer_text(&text), " cycles in 1024 calls");
  assert_contains(buffer_text(&text), "called from main > show");
  end();
}
END_TEST

START_TEST(a_spinning_wait_is_not_counted_as_a_functions_work) {
  begin(TEST_FIRMWARE "asks_for_b.elf", JIG_ENGINE_FAST, 1);
  jig_set_buttons(jig, 1 << BUTTON_B);
  run(3);
  ck_assert(jig_profile(jig, &(profile_request_t){.of_frame = &profile, .frame = 4}));
  ck_assert_uint_eq(profile_work(profile_find(&profile, "main")), jig_last_frame(jig)->work);
  ck_assert_uint_gt(cost_of("await_frame").self, 200000);
  ck_assert_uint_lt(profile_work(profile_find(&profile, "await_frame")), 20);
  end();
}
END_TEST

START_TEST(a_method_may_be_named_without_its_class_if_that_is_clear) {
  begin(TEST_FIRMWARE "sketch.elf", JIG_ENGINE_FAST, 0);

  ck_assert(profile_resolve(jig_symbols(jig), "printNumber", &text, &problem));
  ck_assert_str_eq(buffer_text(&text), "Print::printNumber");
  buffer_free(&text);
  ck_assert(!profile_resolve(jig_symbols(jig), "write", &text, &problem));
  assert_contains(problem.message, "'write' names several functions: ");
  const char *first = strstr(problem.message, "Serial_::write");
  ck_assert(first && !strstr(first + 1, "Serial_::write"));
  end();
}
END_TEST

static void write_profile(const char *game, jig_engine_t engine, bool grouped, buffer_t *written) {
  jig = open_jig(game, engine);
  profiler_t *profiler = profiler_open(jig_image(jig), jig_symbols(jig));
  *jig_probes(jig) = (probes_t){.on_step = profiler_step,
                                .step_context = profiler,
                                .step_groups = grouped ? profiler_step_groups(profiler) : NULL};
  run(4);
  ck_assert(profiler_read(profiler, &profile));
  profile_format_callgrind(&profile, game, written);
  for (size_t i = 0; i < profile.function_count; i++)
    buffer_printf(written, "%llu\n", (unsigned long long)profile_work(&profile.functions[i]));
  profiler_close(profiler);
  end();
}

START_TEST(grouped_steps_give_the_same_profile) {
  static const char *const games[] = {TEST_FIRMWARE "profiled.elf", TEST_FIRMWARE "profiled.hex",
                                      TEST_FIRMWARE "sketch.elf", "build/firmware/hat.elf"};
  scoped_buffer_t single = {0};
  write_profile(games[_i], JIG_ENGINE_SIMAVR, false, &single);
  for (jig_engine_t engine = JIG_ENGINE_FAST; engine <= JIG_ENGINE_PORTABLE; engine++) {
    scoped_buffer_t grouped = {0};
    write_profile(games[_i], engine, true, &grouped);
    ck_assert_msg(strcmp(buffer_text(&grouped), buffer_text(&single)) == 0, "engine %d", engine);
  }
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, grouped_steps_give_the_same_profile, 0, 4);
  tcase_add_test(tests, a_method_may_be_named_without_its_class_if_that_is_clear);
  tcase_add_loop_test(tests, a_loop_of_known_length_is_measured_to_the_cycle, 0, 3);
  tcase_add_loop_test(tests, self_cycles_add_up_to_the_cycles_run, 0, 2);
  tcase_add_test(tests, every_kind_of_call_is_counted_and_credited);
  tcase_add_test(tests, a_line_has_its_own_cycles_and_those_of_its_calls);
  tcase_add_test(tests, without_symbols_functions_go_by_address);
  tcase_add_test(tests, callgrind_annotate_agrees_with_the_profile);
  tcase_add_loop_test(tests, a_broken_budget_names_the_guilty_function_first, 0,
                      COUNT_OF(BREACHES));
  tcase_add_test(tests, a_budget_that_never_held_names_the_largest_work);
  tcase_add_test(tests, a_spinning_wait_is_not_counted_as_a_functions_work);
}
