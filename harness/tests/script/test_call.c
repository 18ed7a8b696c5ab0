/* game:call. Most of the cases are in lua/calls.lua, and test_call_signatures.c generates more. */
#include "game/jig/call.h"
#include "tests/support/scripts.h"

START_TEST(the_scenarios_pass) {
  static const char *const engines[] = {"fast", "simavr"};
  outcome_t outcome = shell("$ARDUJIG test harness/tests/script/lua/calls.lua --jobs 1 --engine %s "
                            "--reports $SCRATCH",
                            engines[_i]);
  ck_assert_msg(outcome.status == 0, "%.3000s", outcome.output);
  assert_contains(outcome.output, "\n6 passed, 0 failed\n");
  ck_assert_ptr_null(strstr(outcome.output, "warning"));
}
END_TEST

#define CALLEE "firmware = 'callee.elf'"

static const script_case_t cases[] = {
    {CALLEE, "game:run() game:call { 'hang', within_ms = 3 }", RESULT_FAILED,
     "hang did not return within 3 ms; it is in hang (callee.cpp:"},
    {CALLEE, "game:run() game:call('store', 0xC00)", RESULT_FAILED, "bad-write in store"},
    {CALLEE ", check = true", "game:run() game:call('fill_row', 4) game:call('fill_row', 9)",
     RESULT_FAILED, "out-of-bounds-write in fill_row"},
    {CALLEE ", check = true", "game:run() game:call('fill_row', 9)", RESULT_FAILED,
     ") < an interrupt in send_canvas"},
    {CALLEE, "game:run() return game:call('draw').result", RESULT_ERROR, "choose from"},
    {CALLEE, "game:always('a', function() game:call('draw') end) game:run()", RESULT_ERROR,
     "a rule may look at the game"},
    {"firmware = 'walker.hex'", "game:run() game:call('0x100')", RESULT_ERROR,
     "a HEX file holds no names"},
};

START_TEST(a_call_that_goes_wrong_says_why) {
  ck_assert_int_eq(shell("ln -s $TOP/" TEST_FIRMWARE "callee.elf $SCRATCH").status, 0);
  assert_cases(cases, COUNT_OF(cases));
}
END_TEST

/* Among those places are the middle of a multiplication, and between the two halves of SP. */
START_TEST(a_call_can_be_kept_after_any_instruction) {
  static bool entries[FLASH_WORDS];
  static call_t call;
  problem_t problem;
  jig_t *jig = jig_open(TEST_FIRMWARE "callee.elf", &(game_options_t){.check = true}, &problem);
  const signature_t *signature = symbols_find_callable(jig_symbols(jig), "negate", 1, &problem);
  ck_assert(symbols_mark_entries(jig_symbols(jig), "keep_busy", entries, &problem));
  ck_assert_int_eq(jig_run_to(jig, entries, 1), JIG_BREAKPOINT);
  uint64_t cycles = 0;
  for (int i = 0; i < 1500; i++) {
    ck_assert_msg(call_prepare(jig, signature, &call, &problem), "%s", problem.message);
    call.arguments[0][1] = 1;
    ck_assert_int_eq(call_run(jig, &call, true, 10, &problem), CALL_RETURNED);
    ck_assert_int_eq(object_get_integer(&call.result, call.memory + call.result.address), -256);
    if (i == 0) cycles = call.cycles;
    ck_assert_uint_eq(call.cycles, cycles);
    ck_assert_int_ne(jig_run_frame_or_cycle(jig, jig_cycle(jig) + 1), JIG_FAILED);
  }
  ck_assert_int_eq(jig_run_frame(jig), JIG_FRAME);
  object_t flag;
  uint8_t has_lost_registers;
  ck_assert(scope_find(jig_scope(jig), "has_lost_registers", &flag, &problem));
  ck_assert(jig_read(jig, flag.space, flag.address, &has_lost_registers, 1));
  ck_assert_int_eq(has_lost_registers, 0);
  ck_assert_uint_eq(jig_faults(jig)->noted_count, 0);
  jig_close(jig);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, the_scenarios_pass, 0, 2);
  tcase_add_test(tests, a_call_that_goes_wrong_says_why);
  tcase_add_test(tests, a_call_can_be_kept_after_any_instruction);
}
