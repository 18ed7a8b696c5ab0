#include "../firmware/tests/other_board.h"
#include "tests/support/games.h"

enum { WHOLE_SCREEN = SCREEN_WIDTH * SCREEN_HEIGHT };

static jig_t *start_as(other_board_t board, int engine) {
  jig_t *jig = open_jig(TEST_FIRMWARE "other_board.elf", engine);
  char byte[8];
  snprintf(byte, sizeof byte, "%d", board);
  problem_t problem;
  ck_assert(jig_start(jig, &(game_options_t){.eeprom = byte}, &problem));
  return jig;
}

/* With NULL, that there is none. */
static void assert_only_warning(jig_t *jig, const char *part) {
  const fault_log_t *log = jig_faults(jig);
  scoped_buffer_t text = {0};
  for (size_t i = 0; i < log->noted_count; i++) jig_describe_fault(jig, &log->noted[i], &text);
  ck_assert_msg(log->noted_count == (part != NULL), "warnings: %s", buffer_text(&text));
  if (part) assert_contains(buffer_text(&text), part);
}

static const struct {
  other_board_t board;
  int lit;
  const char *warning;
} boards[] = {
    {AS_ARDUBOY, WHOLE_SCREEN, NULL},
    {PUMPED_LAST, WHOLE_SCREEN, NULL},
    {AS_DEVKIT, 0, "the display is driven as on the DevKit"},
    {AS_HOMEMADE, 0, "as on the 8BitCADE XL"},
    {IN_RESET, 0, "held in reset"},
    {AS_SSD1309, 0, "its charge pump was not switched on"},
    {AS_SH1106, WHOLE_SCREEN - 2 * SCREEN_HEIGHT, "as for an SH1106"},
    {AT_PACE_16, WHOLE_SCREEN, "during a transfer, so the byte was lost"},
    {AT_PACE_18, WHOLE_SCREEN, NULL},
};

static const int engines[] = {JIG_ENGINE_FAST, JIG_ENGINE_PORTABLE, JIG_ENGINE_SIMAVR};

static int count_lit(const jig_t *jig) {
  picture_t picture;
  jig_screen(jig, &picture);
  return picture_count_lit(&picture);
}

START_TEST(a_build_for_another_board_is_named) {
  jig_t *jig = start_as(boards[_i].board, JIG_ENGINE_FAST);
  ck_assert_int_eq(jig_run_ms(jig, 10), JIG_TIME);
  assert_only_warning(jig, boards[_i].warning);
  ck_assert_int_eq(count_lit(jig), boards[_i].lit);
  jig_close(jig);
}
END_TEST

START_TEST(a_byte_that_is_one_cycle_early_is_sent_as_zero) {
  jig_t *jig = start_as(AT_PACE_17, engines[_i]);
  ck_assert_int_eq(jig_run_frame(jig), JIG_FRAME);
  assert_only_warning(jig, "17 cycles after the last byte, so a zero was sent in its place; 18 is");
  ck_assert_int_eq(count_lit(jig), 8);
  jig_close(jig);
}
END_TEST

static const struct {
  other_board_t board;
  const char *message;
} stops[] = {
    {WITH_NO_SPI, "the display was never switched on"},
    {LEAVING, "That is no bug, but the player's own way out"},
};

START_TEST(a_run_that_cannot_go_on_says_why) {
  jig_t *jig = start_as(stops[_i].board, JIG_ENGINE_FAST);
  jig_run_frame(jig);
  ck_assert_int_eq(jig_run_frame(jig), JIG_FAILED);
  scoped_buffer_t text = {0};
  jig_describe_failure(jig, &text);
  assert_contains(buffer_text(&text), stops[_i].message);
  jig_close(jig);
}
END_TEST

/* The data starts with "D", a save with "S", and one that is joined to the data with "J". */
static const struct {
  size_t data_bytes, save_bytes;
  int first_of_data, first_of_save;
  const char *warning;
} carts[] = {
    {300, 1, 'D', 'S', NULL},
    {300, 0, 'D', 0xFF, NULL},
    {512 + 4096, 0, 'D', 'J', NULL},
    {512 + 4096, 1, 'D', 'S', NULL},
    {300, 5000, 'D', 'S', NULL},
    {0, 0, 0xFF, 0xFF,
     "at 0xFFEE00, but no FX data was given; name the game's own fxdata.bin with"},
    {0, 1, 0xFF, 'S', "no FX data was given"},
    {256, 1, 'D', 'S', "has 256 bytes, but the game was built with 257 to 512"},
    {5000, 0, 'D', 0xFF, "has 5000 bytes"},
};

static const char *fx_file(const char *name, size_t size) {
  uint8_t bytes[5000] = {[512] = 'J'};
  bytes[0] = (uint8_t)name[0];
  return size ? scratch_file(name, bytes, size) : NULL;
}

START_TEST(a_game_finds_its_fx_data_or_is_told_why_not) {
  ardujig_t *game =
      open_program("cart_reader.elf", 0,
                   (ardujig_options_t){.flash = fx_file("D", carts[_i].data_bytes),
                                       .flash_save = fx_file("S", carts[_i].save_bytes)});
  ardujig_run(game, 1);
  ck_assert_int_eq((int)ardujig_get(game, "first_of_data"), carts[_i].first_of_data);
  ck_assert_int_eq((int)ardujig_get(game, "first_of_save"), carts[_i].first_of_save);
  if (carts[_i].warning)
    assert_contains(ardujig_warnings(game), carts[_i].warning);
  else
    ck_assert_str_eq(ardujig_warnings(game), "");
  ardujig_close(game);
}
END_TEST

START_TEST(pages_that_were_told_to_one_start_are_gone_in_the_next) {
  jig_t *jig = open_jig(TEST_FIRMWARE "cart_reader.hex", JIG_ENGINE_FAST);
  const size_t sizes[] = {5000, 300};
  for (size_t i = 0; i < 2; i++) {
    problem_t problem;
    uint8_t vector[2];
    ck_assert(jig_start(jig, &(game_options_t){.flash = fx_file("D", sizes[i])}, &problem));
    jig_run_frame(jig);
    jig_read(jig, SPACE_FLASH, 0x14, vector, sizeof vector);
    ck_assert_int_eq(vector[0] == 0x18 && vector[1] == 0x95, i == 0);
    assert_only_warning(jig, i == 0 ? "fx-data at 0x" : NULL);
  }
  jig_close(jig);
}
END_TEST

START_TEST(a_flash_that_was_not_woken_gives_nothing) {
  ardujig_t *game =
      open_program("cart_reader.elf", 0, (ardujig_options_t){.flash = fx_file("D", 300)});
  ardujig_hold(game, ARDUJIG_UP);
  ardujig_run(game, 1);
  ck_assert_int_eq((int)ardujig_get(game, "first_of_data"), 0);
  assert_contains(ardujig_warnings(game), "ignored command 0x03, since it is powered down");
  ardujig_close(game);
}
END_TEST

START_TEST(a_game_that_writes_where_its_data_would_be_needs_none) {
  ardujig_t *game = open_program("cart_reader.elf", 0, (ardujig_options_t){0});
  ardujig_hold(game, ARDUJIG_DOWN);
  ardujig_run(game, 1);
  ck_assert_str_eq(ardujig_warnings(game), "");
  ardujig_close(game);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, a_game_that_writes_where_its_data_would_be_needs_none);
  tcase_add_loop_test(tests, a_build_for_another_board_is_named, 0, COUNT_OF(boards));
  tcase_add_loop_test(tests, a_byte_that_is_one_cycle_early_is_sent_as_zero, 0, COUNT_OF(engines));
  tcase_add_loop_test(tests, a_run_that_cannot_go_on_says_why, 0, COUNT_OF(stops));
  tcase_add_loop_test(tests, a_game_finds_its_fx_data_or_is_told_why_not, 0, COUNT_OF(carts));
  tcase_add_test(tests, pages_that_were_told_to_one_start_are_gone_in_the_next);
  tcase_add_test(tests, a_flash_that_was_not_woken_gives_nothing);
}
