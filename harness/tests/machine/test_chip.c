/* The programs firmware/tests/chip_*.c hold the datasheet's figures, and check them themselves. */
#include <stdio.h>

#include "program/isa/registers.h"
#include "tests/support/games.h"

static const struct {
  const char *file;
  int checks;
} programs[] = {
    {"chip_core.elf", 24},   {"chip_interrupts.elf", 19}, {"chip_timers.elf", 36},
    {"chip_timer4.elf", 17}, {"chip_buses.elf", 32},      {"chip_spm.elf", 10},
    {"chip_fx.elf", 24},     {"chip_usb.elf", 4},
};

START_TEST(the_chip_follows_its_datasheet) {
  uint8_t data[300];
  for (size_t i = 0; i < sizeof data; i++) data[i] = (uint8_t)i;
  ardujig_options_t options = {.flash = scratch_file("data", data, sizeof data),
                               .flash_save = scratch_text("save", "Saved")};
  ardujig_t *game = open_program(programs[_i / ENGINES].file, _i, options);
  ardujig_hold(game, ARDUJIG_B);
  for (int ms = 0; ms < 500 && !strstr(ardujig_serial(game), "failed"); ms += 5)
    ardujig_run_ms(game, 5);
  assert_ok(game);

  char verdict[32];
  snprintf(verdict, sizeof verdict, "%d passed, 0 failed\n", programs[_i / ENGINES].checks);
  ck_assert_str_eq(ardujig_serial(game), verdict);
  ardujig_close(game);
}
END_TEST

START_TEST(a_check_that_does_not_hold_is_reported) {
  ardujig_t *game = open_program("chip_core.elf", _i, (ardujig_options_t){0});
  ardujig_run_ms(game, 5); /* Without B held. */
  assert_contains(ardujig_serial(game), ": got 0\n22 passed, 2 failed");
  ardujig_close(game);
}
END_TEST

START_TEST(a_snapshot_undoes_self_programming) {
  ardujig_t *game = open_program("chip_spm.elf", _i, (ardujig_options_t){0});
  ardujig_snapshot_t *before = ardujig_save(game);
  for (int pass = 0; pass < 2; pass++) {
    ardujig_restore(game, before);
    ardujig_run_ms(game, 12);
    ck_assert_str_eq(ardujig_serial(game), "10 passed, 0 failed\n");
  }
  ardujig_close(game);
  ardujig_snapshot_free(before);
}
END_TEST

START_TEST(a_sketch_prints_through_the_real_usb_serial_code) {
  ardujig_t *game = open_program("sketch.hex", _i, (ardujig_options_t){0});
  ardujig_run(game, 12);
  ck_assert_str_eq(ardujig_serial(game), "sketch ready\r\nframe 10\r\n");
  ardujig_close(game);
}
END_TEST

START_TEST(forcing_timer_4s_channel_b_changes_pb6) {
  enum { PB6 = 0x40, TOGGLE_B = 0x10, FORCE_B = 0x04 };
  static const struct {
    unsigned address;
    uint8_t value;
  } writes[] = {{DDRB, PB6}, {TCCR4A, TOGGLE_B}, {PCMSK0, PB6}, {TCCR4A, TOGGLE_B | FORCE_B}};
  jig_t *jig = open_jig(TEST_FIRMWARE "chip_timer4.elf", JIG_ENGINE_FAST);
  for (size_t i = 0; i < COUNT_OF(writes); i++) {
    uint8_t pin_changed;
    ck_assert(jig_write(jig, SPACE_DATA, writes[i].address, &writes[i].value, 1));
    ck_assert(jig_read(jig, SPACE_DATA, PCIFR, &pin_changed, 1));
    ck_assert_uint_eq(pin_changed, i + 1 == COUNT_OF(writes));
  }
  jig_close(jig);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, forcing_timer_4s_channel_b_changes_pb6);
  tcase_add_loop_test(tests, the_chip_follows_its_datasheet, 0, ENGINES * COUNT_OF(programs));
  tcase_add_loop_test(tests, a_check_that_does_not_hold_is_reported, 0, ENGINES);
  tcase_add_loop_test(tests, a_snapshot_undoes_self_programming, 0, ENGINES);
  tcase_add_loop_test(tests, a_sketch_prints_through_the_real_usb_serial_code, 0, ENGINES);
}
