#include "machine/parts/ssd1306.h"
#include "tests/support/support.h"

#define SEND(display, ...)                                                                         \
  send_commands(display, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

static void send_commands(ssd1306_t *display, const uint8_t *bytes, size_t count) {
  for (size_t i = 0; i < count; i++) ssd1306_receive_command(display, bytes[i]);
}

static ssd1306_t upright(void) {
  ssd1306_t display = {0};
  ssd1306_reset(&display);
  SEND(&display, 0xA1, 0xC8, 0x8D, 0x14, 0xAF);
  return display;
}

/* Returns the number, from 1, of the last byte that completed a picture, or 0. */
static int fill(ssd1306_t *display, int count, uint8_t byte) {
  int completing = 0;
  for (int i = 1; i <= count; i++)
    if (ssd1306_receive_data(display, byte)) completing = i;
  return completing;
}

static int lit(const ssd1306_t *display) {
  picture_t picture;
  ssd1306_render(display, &picture);
  int count = 0;
  for (int y = 0; y < SCREEN_HEIGHT; y++)
    for (int x = 0; x < SCREEN_WIDTH; x++) count += picture.shade[y][x] == SHADE_LIT;
  return count;
}

static bool is_lit(const ssd1306_t *display, int x, int y) {
  picture_t picture;
  ssd1306_render(display, &picture);
  return picture.shade[y][x] == SHADE_LIT;
}

START_TEST(horizontal_addressing_wraps_in_its_window) {
  ssd1306_t display = upright();
  SEND(&display, 0x20, 0x00);
  ck_assert_int_eq(fill(&display, 1500, 0), 1024);
  SEND(&display, 0x21, 22, 105, 0x22, 1, 6);
  ck_assert_int_eq(fill(&display, 85, 0x01), 0);
  ck_assert(is_lit(&display, 22, 8) && is_lit(&display, 105, 8) && is_lit(&display, 22, 16));
  ck_assert_int_eq(lit(&display), 85);
  ck_assert_int_eq(fill(&display, 500, 0), 504 - 85);
}
END_TEST

START_TEST(vertical_addressing_goes_down_first) {
  ssd1306_t display = upright();
  SEND(&display, 0x20, 0x01);
  fill(&display, 9, 0x80);
  ck_assert(is_lit(&display, 0, 63) && is_lit(&display, 1, 7) && !is_lit(&display, 1, 15));
  ck_assert_int_eq(fill(&display, 1100, 0), 1024 - 9);
}
END_TEST

START_TEST(page_addressing_stays_on_its_page) {
  ssd1306_t display = upright();
  SEND(&display, 0xB2, 0x0E, 0x17);
  ck_assert_int_eq(fill(&display, 5, 0x01), 0);
  ck_assert(is_lit(&display, 126, 16) && is_lit(&display, 127, 16));
  ck_assert_int_eq(lit(&display), 2);
  SEND(&display, 0xB7, 0x00, 0x10);
  ck_assert_int_eq(fill(&display, 200, 0), 128);
}
END_TEST

START_TEST(the_picture_is_turned_and_moved_as_commanded) {
  static const struct {
    uint8_t commands[4]; /* 0xE3 does nothing. */
    int x, y;
  } cases[] = {
      {{0xE3, 0xE3, 0xE3, 0xE3}, 0, 10},      {{0xA0, 0xE3, 0xE3, 0xE3}, 127, 10},
      {{0xC0, 0xE3, 0xE3, 0xE3}, 0, 63 - 10}, {{0x40 + 3, 0xE3, 0xE3, 0xE3}, 0, 7},
      {{0x40 + 11, 0xE3, 0xE3, 0xE3}, 0, 63}, {{0xD3, 4, 0xE3, 0xE3}, 0, 6},
      {{0xA8, 47, 0xE3, 0xE3}, 0, 16 + 10},   {{0xA8, 47, 0xD3, 8}, 0, 8 + 10},
      {{0x81, 0xA0, 0xDA, 0xC0}, 0, 10}, /* Arguments are not commands. */
  };
  ssd1306_t display = upright();
  send_commands(&display, cases[_i].commands, 4);
  SEND(&display, 0xB1);
  fill(&display, 1, 0x04);
  ck_assert(is_lit(&display, cases[_i].x, cases[_i].y));
  ck_assert_int_eq(lit(&display), 1);
}
END_TEST

START_TEST(invert_all_on_off_and_reset) {
  ssd1306_t display = upright();
  fill(&display, 1, 0x07);
  SEND(&display, 0x26, 0xAE, 0xAE, 0xAE, 0xAE, 0xAE, 0xAE, 0xA7);
  ck_assert_int_eq(lit(&display), 8192 - 3);
  SEND(&display, 0xA5);
  ck_assert_int_eq(lit(&display), 8192);
  SEND(&display, 0xAE);
  ck_assert_int_eq(lit(&display), 0);

  ssd1306_reset(&display);
  ck_assert_int_eq(lit(&display), 0);
  SEND(&display, 0xAF);
  ck_assert_int_eq(lit(&display), 0);
  SEND(&display, 0x8D, 0x14);
  ck_assert_int_eq(lit(&display), 3);
  SEND(&display, 0x8D, 0x10);
  ck_assert_int_eq(lit(&display), 0);
}
END_TEST

START_TEST(a_sweep_that_never_fills_its_window_still_makes_pictures) {
  ssd1306_t display = upright();
  SEND(&display, 0x20, 0x00);
  for (int sweep = 0; sweep < 5; sweep++) {
    for (uint8_t page = 1; page <= 6; page++) {
      SEND(&display, 0x22, page, 7, 0x21, 21, 127);
      ck_assert_int_eq(fill(&display, 84, 0), sweep >= 2 && page == 6 ? 84 : 0);
    }
  }
}
END_TEST

START_TEST(a_greyscale_plane_in_two_windows_is_one_picture) {
  ssd1306_t display = upright();
  SEND(&display, 0x20, 0x00, 0xA8, 0, 0x22, 7, 7);
  ck_assert_int_eq(fill(&display, 128, 0xFF), 0);
  SEND(&display, 0x22, 0, 6);
  ck_assert_int_eq(fill(&display, 896, 0xFF), 896);
  ck_assert_int_eq(lit(&display), 8192);
  ck_assert(display.registers.parked_in_last_picture);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, horizontal_addressing_wraps_in_its_window);
  tcase_add_test(tests, vertical_addressing_goes_down_first);
  tcase_add_test(tests, page_addressing_stays_on_its_page);
  tcase_add_loop_test(tests, the_picture_is_turned_and_moved_as_commanded, 0, 9);
  tcase_add_test(tests, invert_all_on_off_and_reset);
  tcase_add_test(tests, a_sweep_that_never_fills_its_window_still_makes_pictures);
  tcase_add_test(tests, a_greyscale_plane_in_two_windows_is_one_picture);
}
