/* Reading text from the screen. */
#include "base/random.h"
#include "formats/raster.h"
#include "game/text/reader.h"
#include "tests/support/scripts.h"

static problem_t problem;
static font_t font;

/* The example games' font is 3x5, and starts with a space. */
static void load_font(void) {
  jig_t *jig = jig_open("build/firmware/doors.elf", &(game_options_t){0}, &problem);
  object_t table;
  ck_assert(scope_find(jig_scope(jig), "font", &table, &problem));
  font = (font_t){.width = 3, .height = 5};
  ck_assert(font_from_table(&font, jig_image(jig)->flash + table.address, table.type->size,
                            (font_order_t){.first = ' '}, &problem));
  jig_close(jig);
}

static bool has_ink(char character, int x, int y) {
  for (const glyph_t *glyph = font.glyphs; glyph < font.glyphs + font.count; glyph++)
    if (glyph->character == character) return x < font.width && glyph->columns[x] >> y & 1;
  return false;
}

static void draw(picture_t *picture, const char *text, int left, int top, int advance, int scale) {
  for (int x = 0; x < (int)strlen(text) * advance * scale && left + x < SCREEN_WIDTH; x++)
    for (int y = 0; y < font.height * scale; y++)
      if (has_ink(text[x / scale / advance], x / scale % advance, y / scale))
        picture->shade[top + y][left + x] ^= SHADE_LIT;
}

static void assert_reads(const picture_t *picture, const char *expected) {
  scoped_buffer_t text = {0};
  font_read_screen(picture, &font, &text);
  ck_assert_str_eq(buffer_text(&text), expected);
}

START_TEST(any_words_are_read_wherever_they_are) {
  static const char characters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  load_font();
  random_t random = {1};
  for (int turn = 0; turn < 60; turn++) {
    picture_t picture = {.width = SCREEN_WIDTH, .height = SCREEN_HEIGHT};
    memset(picture.shade, random_below(&random, 2) ? SHADE_LIT : 0, sizeof picture.shade);
    scoped_buffer_t expected = {0};
    for (int line = 0; line < 2; line++) {
      int scale = 1 + (int)random_below(&random, 3), advance = 4 + (int)random_below(&random, 2);
      char text[8] = {0};
      for (size_t i = 0; i + 1 < sizeof text; i++)
        text[i] = characters[random_below(&random, sizeof characters - 1)];
      text[1 + random_below(&random, 5)] = ' ';
      draw(&picture, text, (int)random_below(&random, (uint32_t)(130 - 7 * advance * scale)),
           32 * line + (int)random_below(&random, 16), advance, scale);
      buffer_printf(&expected, "%s%s", line ? "\n" : "", text);
    }
    assert_reads(&picture, expected.data);
  }
}
END_TEST

START_TEST(drawings_are_not_read_and_twins_go_by_their_neighbours) {
  load_font();
  picture_t picture = {.width = SCREEN_WIDTH, .height = SCREEN_HEIGHT};
  for (int x = 0; x < SCREEN_WIDTH; x++) {
    picture.shade[40][x] = picture.shade[x % 8 + 56][x] = SHADE_LIT;
    for (int y = 41; y < 52; y++) picture.shade[y][x] = (x / 4 + y / 4) % 2 ? SHADE_LIT : 0;
  }
  draw(&picture, "0", 8, 35, 4, 1); /* A crate on the ground. */
  draw(&picture, ".", 60, 20, 4, 1);
  assert_reads(&picture, "");

  glyph_t *zero = font.glyphs, *letter = font.glyphs;
  while (zero->character != '0') zero++;
  while (letter->character != 'O') letter++;
  memcpy(letter->columns, zero->columns, sizeof zero->columns);
  draw(&picture, "- GOOD   100 OK:07 00", 0, 0, 4, 1);
  assert_reads(&picture, "- GOOD 100 OK:07 00");
}
END_TEST

START_TEST(the_usual_font_is_found_by_its_digits) {
  static uint8_t flash[FLASH_BYTES];
  ck_assert(!font_find_usual(&font, flash));
  memcpy(flash + 999, (uint8_t[]){0x3E, 0x51, 0x49, 0x45, 0x3E, 0, 0x42, 0x7F, 0x40, 0}, 10);
  memcpy(flash + 999 + (size_t)5 * ('j' - '0'), (uint8_t[]){0x80, 0x80, 0x7D, 0, 0}, 5);
  ck_assert(font_find_usual(&font, flash));
  picture_t picture = {.width = SCREEN_WIDTH, .height = SCREEN_HEIGHT};
  draw(&picture, "10j", 3, 9, 6, 1);
  memset(picture.shade[16], SHADE_LIT, 15); /* An underline, in the row of the descenders. */
  assert_reads(&picture, "10j");
}
END_TEST

static void save_font_picture(const char *name, rgba_t ink, rgba_t paper) {
  enum { ACROSS = 13, WIDTH = 4 * ACROSS, HEIGHT = 12 };
  rgba_t pixels[WIDTH * HEIGHT];
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      pixels[y * WIDTH + x] =
          has_ink((char)('A' + y / 6 * ACROSS + x / 4), x % 4, y % 6) ? ink : paper;
  ck_assert(raster_save(&(raster_t){WIDTH, HEIGHT, pixels}, 1, scratch_path(name), &problem));
}

#define DOORS "firmware = 'doors.elf'"
#define READ(font) "game:run(3) expect(game.screen:text" font "):contains('DOORS\\nFIND THE CROWN')"
#define PICTURE(name) "{ '" name "', width = 4, height = 6, first = 'A' }"

static const script_case_t cases[] = {
    {DOORS, READ("('font')"), RESULT_PASSED, NULL},
    {DOORS, READ("(game.vars.font)"), RESULT_PASSED, NULL},
    {DOORS, READ("{ game:cast('font', 'u8[177]'), width = 3, advance = 4 }"), RESULT_PASSED, NULL},
    {DOORS, READ(PICTURE("lit.png")), RESULT_PASSED, NULL},
    {DOORS, READ(PICTURE("dark.png")), RESULT_PASSED, NULL},
    {DOORS, READ(PICTURE("clear.png")), RESULT_PASSED, NULL},
    {DOORS,
     "game:run(3) local sprite = game:cast(0x900, 'u8[11]')\n"
     "sprite[0], sprite[1] = 3, 8\n"
     "for i = 0, 8 do sprite[2 + i] = game.vars.font[('EHT'):byte(1 + i // 3) - 32][i % 3] end\n"
     "expect(game.screen:text { sprite, characters = 'EHT' }):contains('THE')",
     RESULT_PASSED, NULL},
    {DOORS, READ("()"), RESULT_ERROR, "does not have Arduboy2's font"},
    {DOORS, READ("{ width = 3 }"), RESULT_ERROR, "name the font's table or picture first"},
    {DOORS, READ("(game:cast('font', 'u8[177]'))"), RESULT_ERROR, "give its 'width'"},
    {DOORS, READ("('lit.png')"), RESULT_ERROR, "give the 'width' and 'height'"},
    {DOORS, READ("{ 'lit.png', width = 5, height = 6 }"), RESULT_ERROR,
     "lit.png: its 52x12 pixels are no grid of 5x6 glyphs"},
    {DOORS, READ("{ 'font', characters = ('A'):rep(99) }"), RESULT_ERROR, "holds only 59 glyphs"},
    {DOORS, READ("{ 'font', first = '{' }"), RESULT_ERROR, "no letter or digit"},
};

START_TEST(a_script_names_a_font_in_each_way) {
  const rgba_t white = {255, 255, 255, 255}, black = {.alpha = 255};
  load_font();
  save_font_picture("lit.png", white, black);
  save_font_picture("dark.png", black, white);
  save_font_picture("clear.png", black, (rgba_t){0});
  ck_assert_int_eq(shell("ln -s $TOP/build/firmware/doors.elf $SCRATCH").status, 0);
  assert_cases(cases, COUNT_OF(cases));
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, any_words_are_read_wherever_they_are);
  tcase_add_test(tests, drawings_are_not_read_and_twins_go_by_their_neighbours);
  tcase_add_test(tests, the_usual_font_is_found_by_its_digits);
  tcase_add_test(tests, a_script_names_a_font_in_each_way);
}
