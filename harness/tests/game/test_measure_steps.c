/* The profiler on made-up steps of a game with no symbols, where function n is at address 0x1n0. */
#include <stdio.h>

#include "base/random.h"
#include "game/measure/profiler.h"
#include "program/dwarf/open.h"
#include "program/isa/registers.h"
#include "tests/support/support.h"

enum { MOST_FUNCTIONS = 16, MOST_DEPTH = 200 };

static image_t image;
static symbols_t *symbols;
static profiler_t *profiler;
static profile_t profile;
static uint16_t sp;

static void step(probe_step_kind_t kind, unsigned next_pc, uint64_t cycles) {
  if (kind == STEP_CALL || kind == STEP_INTERRUPT) sp -= 2;
  if (kind == STEP_RETURN) sp += 2;
  profiler_step(
      profiler,
      &(probe_step_t){
          .kind = kind, .pc = 0x100, .next_pc = (uint16_t)next_pc, .sp = sp, .cycles = cycles});
}

static unsigned address_of(unsigned function) { return 0x100 + function * 0x10; }

static void begin(void) {
  symbols = symbols_open(&image);
  profiler = profiler_open(&image, symbols);
  sp = RAM_END - 1;
}

static void read_and_close(void) {
  ck_assert(profiler_read(profiler, &profile));
  profiler_close(profiler);
  symbols_close(symbols);
}

static void assert_folded(const char *expected) {
  read_and_close();
  buffer_t text = {0};
  profile_format_folded(&profile, &text);
  ck_assert_str_eq(buffer_text(&text), expected);
  buffer_free(&text);
  profile_free(&profile);
}

/* Charges each cycle to the whole stack, as the definition of total says. */
static void run_at_random(uint64_t seed, uint32_t functions, int steps, profile_cost_t *costs) {
  random_t random = {seed};
  unsigned stack[MOST_DEPTH] = {0}, depth = 1, active[MOST_FUNCTIONS] = {1};
  step(STEP_CALL, address_of(0), 0);
  costs[0].calls = 1;
  for (int i = 0; i < steps; i++) {
    uint32_t cycles = 1 + random_below(&random, 5);
    costs[stack[depth - 1]].self += cycles;
    for (unsigned function = 0; function < functions; function++)
      costs[function].total += active[function] ? cycles : 0;
    if (depth == 1 || (depth < MOST_DEPTH && random_below(&random, 2))) {
      unsigned callee = stack[depth++] = random_below(&random, functions);
      active[callee]++;
      costs[callee].calls++;
      step(STEP_CALL, address_of(callee), cycles);
    } else {
      active[stack[--depth]]--;
      step(STEP_RETURN, 0x100, cycles);
    }
  }
}

static profile_cost_t cost_of(unsigned function) {
  char name[16];
  snprintf(name, sizeof name, "0x%04X", address_of(function));
  return profile_find(&profile, name)->cost;
}

START_TEST(totals_are_exact_under_any_recursion) {
  profile_cost_t costs[MOST_FUNCTIONS] = {0};
  begin();
  run_at_random((uint64_t)_i, (uint32_t)_i, 20000, costs);
  read_and_close();
  ck_assert(!profile.is_truncated);
  for (unsigned i = 0; i < (unsigned)_i; i++) {
    profile_cost_t cost = cost_of(i);
    ck_assert_mem_eq(&cost, &costs[i], sizeof cost);
  }
  profile_free(&profile);
}
END_TEST

START_TEST(too_many_stacks_lower_only_the_totals) {
  profile_cost_t costs[MOST_FUNCTIONS] = {0};
  begin();
  run_at_random(1, MOST_FUNCTIONS, 400000, costs);
  read_and_close();
  ck_assert(profile.is_truncated);
  ck_assert_uint_le(profile.stack_count, 65536 + MOST_FUNCTIONS);
  for (unsigned i = 0; i < MOST_FUNCTIONS; i++) {
    ck_assert_uint_eq(cost_of(i).self, costs[i].self);
    ck_assert_uint_eq(cost_of(i).calls, costs[i].calls);
    ck_assert_uint_le(cost_of(i).total, costs[i].total);
  }
  profile_free(&profile);
}
END_TEST

START_TEST(interrupts_and_sleep_are_not_charged_to_what_they_break_into) {
  begin();
  step(STEP_CALL, 0x200, 4);
  step(STEP_SLEEP, 0x100, 500);
  step(STEP_INTERRUPT, VECTOR_TIMER0_OVERFLOW * 4, 4);
  step(STEP_CALL, 0x300, 4);
  step(STEP_INTERRUPT, 5 * 4, 4);
  step(STEP_RETURN, 0x100, 5);
  step(STEP_RETURN, 0x100, 6);
  step(STEP_RETURN, 0x100, 7);
  step(STEP_PLAIN, 0x102, 1);
  assert_folded("(sleep) 500\n(unknown) 4\n(unknown);0x0200 1\nTIMER0_OVF_vect 15\n"
                "TIMER0_OVF_vect;0x0300 6\n__vector_5 9\n");
}
END_TEST

START_TEST(a_half_written_stack_pointer_ends_no_call) {
  begin();
  step(STEP_CALL, 0x200, 4);
  sp += 200;
  step(STEP_PLAIN, 0x102, 1);
  sp -= 200;
  step(STEP_PLAIN, 0x102, 2);
  assert_folded("(unknown) 4\n(unknown);0x0200 3\n");
}
END_TEST

START_TEST(a_reset_abandons_every_call) {
  begin();
  step(STEP_CALL, 0x200, 4);
  step(STEP_RESET, 0, 0);
  profiler_step(profiler, &(probe_step_t){.next_pc = 0x100, .sp = sp = RAM_END - 1, .cycles = 3});
  step(STEP_CALL, 0x300, 4);
  step(STEP_PLAIN, 0x102, 1);
  assert_folded("(start-up) 7\n(unknown) 4\n0x0300 1\n");
}
END_TEST

START_TEST(a_return_names_a_function_whose_call_was_never_seen) {
  memcpy(&image.flash[0x400], "\x0E\x94\x00\x01", 4); /* call 0x200 */
  begin();
  step(STEP_RETURN, 0x404, 4);
  step(STEP_PLAIN, 0x102, 1);
  assert_folded("(unknown) 1\n(unknown);0x0200 4\n");
}
END_TEST

START_TEST(calls_that_never_return_take_bounded_memory) {
  begin();
  for (int i = 0; i < 20000; i++) step(STEP_CALL, 0x200, 1);
  assert_folded("(unknown) 1\n(unknown);0x0200 19999\n");
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, totals_are_exact_under_any_recursion, 1, 7);
  tcase_add_test(tests, too_many_stacks_lower_only_the_totals);
  tcase_add_test(tests, interrupts_and_sleep_are_not_charged_to_what_they_break_into);
  tcase_add_test(tests, a_half_written_stack_pointer_ends_no_call);
  tcase_add_test(tests, a_reset_abandons_every_call);
  tcase_add_test(tests, a_return_names_a_function_whose_call_was_never_seen);
  tcase_add_test(tests, calls_that_never_return_take_bounded_memory);
}
