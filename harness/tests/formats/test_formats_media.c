#include <gif_lib.h>
#include <png.h>
#include <stdlib.h>

#include "base/random.h"
#include "formats/gif.h"
#include "formats/golden.h"
#include "formats/raster.h"
#include "formats/wav.h"
#include "os/file.h"
#include "tests/support/support.h"

static problem_t problem;

static picture_t noise(uint64_t seed, int width, int height, uint32_t shades) {
  random_t random = {seed};
  picture_t picture = {.width = width, .height = height};
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      picture.shade[y][x] = (uint8_t)(random_below(&random, shades) * SHADE_LIT / (shades - 1));
  return picture;
}

static bool load_saved(golden_t *golden, const picture_t *picture, int scale, int width,
                       int height) {
  ck_assert(screenshot_save(picture, scale, scratch_path("p.png"), &problem));
  return golden_load(golden, scratch_path("p.png"), width, height, &problem);
}

START_TEST(a_screenshot_at_any_scale_is_its_own_golden) {
  picture_t picture = noise((uint64_t)_i, SCREEN_WIDTH / _i, SCREEN_HEIGHT / _i, 256);
  golden_t golden;
  ck_assert(load_saved(&golden, &picture, _i, picture.width, picture.height));
  ck_assert_mem_eq(&golden.picture, &picture, sizeof picture);
}
END_TEST

static const struct {
  int type, depth, interlace;
} PNG_KINDS[] = {
    {PNG_COLOR_TYPE_GRAY, 1, 0},       {PNG_COLOR_TYPE_GRAY, 2, 1},
    {PNG_COLOR_TYPE_GRAY, 4, 0},       {PNG_COLOR_TYPE_GRAY, 16, 0},
    {PNG_COLOR_TYPE_PALETTE, 2, 0},    {PNG_COLOR_TYPE_PALETTE, 8, 1},
    {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 0}, {PNG_COLOR_TYPE_GRAY_ALPHA, 16, 0},
    {PNG_COLOR_TYPE_RGB, 8, 1},        {PNG_COLOR_TYPE_RGB, 16, 0},
    {PNG_COLOR_TYPE_RGB_ALPHA, 8, 0},  {PNG_COLOR_TYPE_RGB_ALPHA, 16, 0},
    {PNG_COLOR_TYPE_GRAY, 16, 1},      {PNG_COLOR_TYPE_GRAY_ALPHA, 16, 1},
    {PNG_COLOR_TYPE_RGB, 16, 1},       {PNG_COLOR_TYPE_RGB_ALPHA, 16, 1},
};

/* Writes a picture of up to four shades as an image editor might. */
static void save_as(const picture_t *picture, int kind, const char *path) {
  int type = PNG_KINDS[kind].type, depth = PNG_KINDS[kind].depth;
  FILE *file = fopen(path, "wb");
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct(png);
  png_init_io(png, file);
  png_set_IHDR(png, info, SCREEN_WIDTH, SCREEN_HEIGHT, depth, type, PNG_KINDS[kind].interlace, 0,
               0);
  const png_color palette[] = {{255, 255, 255}, {170, 170, 170}, {85, 85, 85}, {0, 0, 0}};
  if (type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, palette, COUNT_OF(palette));

  static png_byte samples[SCREEN_HEIGHT][SCREEN_WIDTH * 8];
  png_bytep rows[SCREEN_HEIGHT];
  size_t sample_size = depth == 16 ? 2 : 1, size = png_get_channels(png, info) * sample_size;
  for (int y = 0; y < SCREEN_HEIGHT; y++) {
    rows[y] = memset(samples[y], UINT8_MAX, sizeof samples[y]);
    for (size_t x = 0; x < SCREEN_WIDTH; x++) {
      int shade = picture->shade[y][x], sample = depth < 8 ? shade >> (8 - depth) : shade;
      memset(&rows[y][x * size], type == PNG_COLOR_TYPE_PALETTE ? 3 - shade / 85 : sample,
             type & PNG_COLOR_MASK_ALPHA ? size - sample_size : size);
    }
  }
  png_set_rows(png, info, rows);
  png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
  png_destroy_write_struct(&png, &info);
  fclose(file);
}

START_TEST(a_golden_may_have_any_colour_type_and_depth) {
  picture_t picture = noise(7, SCREEN_WIDTH, SCREEN_HEIGHT, PNG_KINDS[_i].depth == 1 ? 2 : 4);
  save_as(&picture, _i, scratch_path("p.png"));
  golden_t golden;
  ck_assert(golden_load(&golden, scratch_path("p.png"), SCREEN_WIDTH, SCREEN_HEIGHT, &problem));
  ck_assert_mem_eq(&golden.picture, &picture, sizeof picture);
}
END_TEST

static void assert_difference(const golden_t *golden, const picture_t *actual, const char *words) {
  buffer_t text = {0};
  golden_describe_difference(golden, actual, &text);
  ck_assert_str_eq(buffer_text(&text), words);
  buffer_free(&text);
}

START_TEST(a_difference_says_how_many_pixels_and_where) {
  golden_t golden = {.picture = {.width = 20, .height = 10}};
  picture_t actual = golden.picture;
  actual.shade[2][9] = GOLDEN_TOLERANCE;
  assert_difference(&golden, &actual, "no pixel differs");
  actual.shade[2][9]++;
  assert_difference(&golden, &actual, "1 pixel differs, at x 9 and y 2");
  golden.picture.shade[5][3] = actual.shade[7][11] = SHADE_LIT;
  assert_difference(&golden, &actual, "3 pixels differ, within x 3 to 11 and y 2 to 7");

  ck_assert(golden_save_diff(&golden, &actual, 1, scratch_path("diff.png"), &problem));
  buffer_t png = {0};
  raster_t diff;
  ck_assert(file_read(scratch_path("diff.png"), SIZE_MAX, &png, &problem));
  ck_assert(raster_decode(&diff, png.data, png.size, &problem));
  ck_assert_mem_eq(&diff.pixels[7 * 20 + 11], "\xFF\x8C\x00\xFF", 4);
  ck_assert_mem_eq(&diff.pixels[5 * 20 + 3], "\x28\x96\xFF\xFF", 4);
  ck_assert_mem_eq(&diff.pixels[0], "\0\0\0\xFF", 4);
  free(diff.pixels);
  buffer_free(&png);

  actual.width++;
  assert_difference(&golden, &actual, "the golden is 20x10 and the picture is 21x10");
}
END_TEST

START_TEST(an_update_replaces_only_a_golden) {
  picture_t actual = noise(2, 8, 8, 2), smaller = noise(2, 4, 4, 2);
  const char *path = scratch_path("g.png");
  ck_assert(golden_update(&smaller, path, &problem) && golden_update(&actual, path, &problem));

  rgba_t art[2] = {{255, 0, 0, UINT8_MAX}};
  ck_assert(raster_save(&(raster_t){2, 1, art}, 1, path, &problem));
  ck_assert(!golden_update(&actual, path, &problem));
  assert_contains(problem.message, "g.png: is a 2x1 picture from another program");
  ck_assert(raster_save(&(raster_t){1, 1, art + 1}, 8, path, &problem));
  ck_assert(!golden_load(&(golden_t){0}, path, 8, 8, &problem));
  assert_contains(problem.message, "g.png: is wholly transparent");
}
END_TEST

START_TEST(transparency_matches_anything_and_outlives_an_update) {
  golden_t golden;
  rgba_t old[8][8];
  memset(old, UINT8_MAX, sizeof old);
  old[3][4].alpha = 0;
  ck_assert(raster_save(&(raster_t){8, 8, old[0]}, 1, scratch_path("g.png"), &problem));
  picture_t actual = noise(2, 8, 8, 2);
  ck_assert(golden_update(&actual, scratch_path("g.png"), &problem));
  ck_assert(golden_load(&golden, scratch_path("g.png"), 8, 8, &problem));
  for (int i = 0; i < 2; i++) {
    actual.shade[3][4] ^= SHADE_LIT;
    ck_assert(golden_matches(&golden, &actual));
  }
  actual.shade[3][5] ^= SHADE_LIT;
  ck_assert(!golden_matches(&golden, &actual));
}
END_TEST

START_TEST(a_pattern_is_found_up_to_the_last_corner) {
  picture_t screen = noise(3, SCREEN_WIDTH, SCREEN_HEIGHT, 2), part = {.width = 8, .height = 8};
  for (int y = 0; y < 8; y++) memcpy(part.shade[y], &screen.shade[56 + y][120], 8);
  golden_t pattern;
  ck_assert(load_saved(&pattern, &part, 1, 0, 0));
  int x, y;
  ck_assert(golden_find(&pattern, &screen, &x, &y));
  ck_assert(x == 120 && y == 56);
  screen.shade[63][127] ^= SHADE_LIT;
  ck_assert(!golden_find(&pattern, &screen, &x, &y));
}
END_TEST

START_TEST(an_unfit_golden_is_refused_with_the_cause) {
  picture_t picture = noise(4, SCREEN_WIDTH, SCREEN_HEIGHT, 2);
  golden_t golden;
  ck_assert(!load_saved(&golden, &picture, 1, 64, 32));
  assert_contains(problem.message, "p.png: is 2 times the picture's size, but is not made of");
  ck_assert(!screenshot_save(&picture, 0, scratch_path("p.png"), &problem));

  static rgba_t wide[SCREEN_WIDTH + 1];
  buffer_t png = {0};
  ck_assert(raster_save(&(raster_t){SCREEN_WIDTH + 1, 1, wide}, 1, scratch_path("w"), &problem));
  ck_assert(file_read(scratch_path("w"), RASTER_FILE_LIMIT, &png, &problem));
  ck_assert(!golden_parse(&golden, "g", png.data, png.size, 8, 8, &problem));
  assert_contains(problem.message, "g: is 129x1, which neither fits");
  for (size_t size = 0; size < png.size - 20; size++) {
    ck_assert(!golden_parse(&golden, "g", png.data, size, 8, 8, &problem));
    assert_contains(problem.message, size == 0 ? "is empty" : size < 8 ? "not a PNG" : "damaged");
  }
  buffer_free(&png);
}
END_TEST

/* Lays the first `count` images over each other, and returns how long they last. */
static int play_gif(GifFileType *file, int count, int scale, picture_t *shown) {
  int ticks = 0;
  for (int i = 0; i < count; i++) {
    GifImageDesc box = file->SavedImages[i].ImageDesc;
    for (int at = 0; at < box.Width * box.Height; at++)
      shown->shade[(box.Top + at / box.Width) / scale][(box.Left + at % box.Width) / scale] =
          file->SColorMap->Colors[file->SavedImages[i].RasterBits[at]].Red;
    GraphicsControlBlock control;
    DGifSavedExtensionToGCB(file, i, &control);
    ck_assert_int_ge(control.DelayTime, 2);
    ticks += control.DelayTime;
  }
  return ticks;
}

static GifFileType *read_gif(const char *path) {
  GifFileType *file = DGifOpenFileName(path, NULL);
  ck_assert(file && DGifSlurp(file) == GIF_OK);
  return file;
}

START_TEST(a_gif_keeps_time_and_ends_on_the_last_picture) {
  gif_t *gif = gif_begin(_i);
  picture_t picture = noise(5, SCREEN_WIDTH, SCREEN_HEIGHT, 4), shown = picture;
  for (uint64_t frame = 0; frame < 50; frame++) {
    picture.shade[frame][frame * 7 % SCREEN_WIDTH] ^= SHADE_LIT;
    gif_add(gif, &picture, frame * 16 * CYCLES_PER_MS);
  }
  ck_assert(gif_save(gif, CYCLES_PER_SECOND, scratch_path("g.gif"), &problem));
  gif_free(gif);
  GifFileType *file = read_gif(scratch_path("g.gif"));
  ck_assert_int_eq(file->SWidth, SCREEN_WIDTH * _i);
  ck_assert_int_gt(file->ImageCount, 25);
  ck_assert_int_eq(play_gif(file, file->ImageCount, _i, &shown), 100);
  ck_assert_mem_eq(&shown, &picture, sizeof shown);
  DGifCloseFile(file, NULL);
}
END_TEST

START_TEST(a_still_screen_takes_one_image_for_each_longest_delay) {
  gif_t *gif = gif_begin(1);
  picture_t picture = noise(6, SCREEN_WIDTH, SCREEN_HEIGHT, 2);
  for (uint64_t second = 0; second < 1000; second++)
    gif_add(gif, &picture, second * CYCLES_PER_SECOND);
  ck_assert(gif_save(gif, 1000ULL * CYCLES_PER_SECOND, scratch_path("g.gif"), &problem));
  gif_free(gif);
  GifFileType *file = read_gif(scratch_path("g.gif"));
  ck_assert_int_eq(file->ImageCount, 2);
  ck_assert_int_eq(play_gif(file, 2, 1, &picture), 100000);
  DGifCloseFile(file, NULL);
  gif_free(gif_begin(1));
  ck_assert_ptr_null(gif_begin(0));
}
END_TEST

START_TEST(a_wav_is_a_riff_header_and_little_endian_samples) {
  buffer_t wav = {0};
  wav_add_sample(&wav, 0x1234);
  wav_add_sample(&wav, -2);
  ck_assert(wav_save(&wav, 32000, scratch_path("s.wav"), &problem));
  static const char expected[] = "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x00\x7D\0\0"
                                 "\x00\xFA\0\0\x02\0\x10\0data\x04\0\0\0\x34\x12\xFE\xFF";
  ck_assert_mem_eq(read_text(scratch_path("s.wav")), expected, sizeof expected);
  buffer_free(&wav);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, a_screenshot_at_any_scale_is_its_own_golden, 1, 6);
  tcase_add_loop_test(tests, a_golden_may_have_any_colour_type_and_depth, 0, COUNT_OF(PNG_KINDS));
  tcase_add_test(tests, a_difference_says_how_many_pixels_and_where);
  tcase_add_test(tests, an_update_replaces_only_a_golden);
  tcase_add_test(tests, transparency_matches_anything_and_outlives_an_update);
  tcase_add_test(tests, a_pattern_is_found_up_to_the_last_corner);
  tcase_add_test(tests, an_unfit_golden_is_refused_with_the_cause);
  tcase_add_loop_test(tests, a_gif_keeps_time_and_ends_on_the_last_picture, 1, 3);
  tcase_add_test(tests, a_still_screen_takes_one_image_for_each_longest_delay);
  tcase_add_test(tests, a_wav_is_a_riff_header_and_little_endian_samples);
}
