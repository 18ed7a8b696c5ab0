#include "../firmware/tests/faulty.h"
#include "tests/support/games.h"

typedef struct {
  int misdeed, amount;
  const char *start, *cause;
} case_t;

static ardujig_t *misbehave(const case_t *what, int loop_index, const char *allowed) {
  ardujig_options_t options = {.allow = (const char *[]){allowed, NULL}};
  ardujig_t *game = open_program("faulty.elf", loop_index, options);
  ardujig_run(game, 1);
  ardujig_set(game, "misdeed", what->misdeed);
  ardujig_set(game, "amount", what->amount);
  assert_ok(game);
  ardujig_run(game, 2);
  return game;
}

static const case_t faults[] = {
    {WRITE_PAST_RAM, 5000, "bad-write in misbehave (faulty.c:", "past the end of RAM"},
    {TAKE_STACK, 2000, "stack-overflow in take_stack (faulty.c:", "into static data, over "},
    {TAKE_HEAP_AND_STACK, 1600, "stack-overflow in take_stack (faulty.c:", "into the heap"},
    {TAKE_STACK, 0x5555, "stack-overflow in take_stack (faulty.c:", "outside RAM"},
    {RUN_DATA, 0, "bad-opcode in misbehave (faulty.c:", "0x0001 is not an instruction"},
    {CALL_POINTER, 0x5000, "bad-jump in misbehave (faulty.c:", "0x5000, where there is no program"},
    {CALL_POINTER, 0x7000, "bad-jump in misbehave", "the bootloader is not emulated"},
    {CALL_POINTER, 0x9000, "bad-jump in misbehave", "past the end of flash"},
    {LOSE_RETURN_ADDRESS, 0, "bad-jump in lose_return_address", "returned to address 0,"},
};

START_TEST(a_fault_stops_the_run_and_says_where) {
  const case_t *fault = &faults[_i / ENGINES];
  ardujig_t *game = misbehave(fault, _i, NULL);
  assert_contains(ardujig_message(game), fault->start);
  assert_contains(ardujig_message(game), fault->cause);
  assert_stopped(game, ARDUJIG_FAILED, "--allow");
  ardujig_close(game);
}
END_TEST

static const case_t warnings[] = {
    {READ_PAST_RAM, 5000, "bad-read in misbehave (faulty.c:", "past the end of RAM (2 times)\n"},
    {READ_PAST_FLASH, 0x9000, "bad-read in misbehave", "0x9000, past the end of flash"},
    {CALL_POINTER, 0, "restart in misbehave", "null function pointer"},
    {RUSH_SPI, 0, "spi-collision in spi_exchange", "the byte was lost"},
    {WRITE_SYSTEM_EEPROM, 15, "), called from misbehave (faulty.c:", "wrote EEPROM byte 15;"},
};

START_TEST(a_warning_is_noted_and_the_run_goes_on) {
  const case_t *warning = &warnings[_i / ENGINES];
  ardujig_t *game = misbehave(warning, _i, NULL);
  assert_ok(game);
  assert_contains(ardujig_warnings(game), warning->start);
  assert_contains(ardujig_warnings(game), warning->cause);
  ardujig_close(game);
}
END_TEST

static const case_t near_misses[] = {
    {TAKE_STACK, 1600, NULL, NULL},
    {TAKE_HEAP_AND_STACK, 1400, NULL, NULL},
    {READ_PAST_FLASH, 0x7FFF, NULL, NULL},
    {WRITE_SYSTEM_EEPROM, 16, NULL, NULL},
};

START_TEST(a_near_miss_is_no_fault) {
  ardujig_t *game = misbehave(&near_misses[_i / ENGINES], _i, NULL);
  assert_ok(game);
  ck_assert_str_eq(ardujig_warnings(game), "");
  ardujig_close(game);
}
END_TEST

START_TEST(an_allowed_stray_write_is_noted_and_lost) {
  ardujig_t *game = misbehave(&faults[0], _i, "bad-write");
  assert_contains(ardujig_warnings(game), "(2 times)");
  ardujig_set(game, "misdeed", READ_PAST_RAM);
  ardujig_set(game, "outcome", 1);
  ardujig_run(game, 1);
  ck_assert_int_eq(ardujig_get_integer(game, "outcome"), 0);
  assert_ok(game);
  ardujig_close(game);
}
END_TEST

START_TEST(an_allowed_overflow_is_one_warning) {
  ardujig_t *game = misbehave(&faults[1], _i, "stack-overflow");
  ardujig_set(game, "misdeed", TAKE_HEAP_AND_STACK);
  ardujig_run(game, 1);
  const char *text = ardujig_warnings(game);
  assert_contains(text, "stack-overflow in take_stack");
  ck_assert_str_eq(strchr(text, '\n'), "\n");
  ardujig_close(game);
}
END_TEST

START_TEST(an_allowed_bad_jump_slides_round_to_the_start) {
  ardujig_t *game = misbehave(&faults[5], _i, "bad-jump");
  ck_assert_int_eq(ardujig_get_integer(game, "amount"), 0);
  assert_ok(game);
  ardujig_close(game);
}
END_TEST

START_TEST(the_watchdog_resets_the_chip) {
  ardujig_t *game = misbehave(&(case_t){.misdeed = STARVE_WATCHDOG}, _i, NULL);
  assert_stopped(game, ARDUJIG_FAILED, "watchdog-reset");
  uint8_t causes = 0xFF;
  ardujig_peek(game, ARDUJIG_DATA, 0x54, &causes, 1);
  ck_assert_int_eq(causes, 0); /* The bootloader clears MCUSR. */
  ardujig_run(game, 3);
  ck_assert_int_eq(ardujig_get_integer(game, "misdeed"), 0);
  assert_ok(game);
  ardujig_close(game);
}
END_TEST

START_TEST(half_of_sp_is_no_overflow_and_one_byte_is) {
  ardujig_t *game =
      open_program(_i < ENGINES ? "half_sp.elf" : "half_sp.hex", _i, (ardujig_options_t){0});
  ardujig_run_ms(game, 2);
  assert_ok(game);
  ardujig_hold(game, ARDUJIG_A);
  ardujig_run_ms(game, 1);
  assert_stopped(game, ARDUJIG_FAILED, "the stack reached 0x02DF, 1 byte into static data");
  ardujig_close(game);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, a_fault_stops_the_run_and_says_where, 0, ENGINES * COUNT_OF(faults));
  tcase_add_loop_test(tests, a_warning_is_noted_and_the_run_goes_on, 0,
                      ENGINES * COUNT_OF(warnings));
  tcase_add_loop_test(tests, a_near_miss_is_no_fault, 0, ENGINES * COUNT_OF(near_misses));
  tcase_add_loop_test(tests, an_allowed_stray_write_is_noted_and_lost, 0, ENGINES);
  tcase_add_loop_test(tests, an_allowed_overflow_is_one_warning, 0, ENGINES);
  tcase_add_loop_test(tests, an_allowed_bad_jump_slides_round_to_the_start, 0, ENGINES);
  tcase_add_loop_test(tests, the_watchdog_resets_the_chip, 0, ENGINES);
  tcase_add_loop_test(tests, half_of_sp_is_no_overflow_and_one_byte_is, 0, 2 * ENGINES);
}
