#include "game/text/font.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/arduboy.h"
#include "formats/raster.h"
#include "os/file.h"
#include "os/system.h"

/* 0 for a glyph that is not to be read. */
static char character_at(font_order_t order, size_t index) {
  size_t code = order.first + index;
  if (order.list) code = index < strlen(order.list) ? (uint8_t)order.list[index] : 0;
  return (char)(code > ' ' && code <= '~' ? code : 0);
}

static bool check_count(font_order_t order, size_t count, const font_t *font, problem_t *problem) {
  if (order.list && strlen(order.list) > count)
    return problem_set(problem, "%zu characters are listed, but it holds only %zu glyph%s of %dx%d",
                       strlen(order.list), count, PLURAL(count), font->width, font->height);
  for (const char *at = order.list; at && *at; at++)
    if (*at < ' ' || *at > '~')
      return problem_set(problem, "only ASCII can be listed; put a space for any other glyph");
  for (size_t i = 0; i < font->count; i++)
    for (int x = 0; x < font->width; x++)
      if (font->glyphs[i].columns[x] && isalnum(font->glyphs[i].character)) return true;
  return problem_set(problem, "it holds no letter or digit of %dx%d", font->width, font->height);
}

static glyph_t *add_glyph(font_t *font, font_order_t order, size_t index) {
  char character = character_at(order, index);
  if (!character || font->count == FONT_MOST_GLYPHS) return NULL;
  font->glyphs[font->count] = (glyph_t){.character = character};
  return &font->glyphs[font->count++];
}

bool font_from_table(font_t *font, const uint8_t *bytes, size_t size, font_order_t order,
                     problem_t *problem) {
  size_t width = (size_t)font->width, glyph_bytes = width * (size_t)((font->height + 7) / 8);
  uint32_t rows = UINT32_MAX >> (FONT_MOST_SIDE - font->height);
  for (size_t i = 0; i < size / glyph_bytes; i++) {
    glyph_t *glyph = add_glyph(font, order, i);
    for (size_t at = 0; glyph && at < glyph_bytes; at++)
      glyph->columns[at % width] |=
          (uint32_t)bytes[i * glyph_bytes + at] << 8 * (at / width) & rows;
  }
  return check_count(order, size / glyph_bytes, font, problem);
}

static bool is_opaque(rgba_t pixel) { return pixel.alpha > UINT8_MAX / 2; }
static bool is_bright(rgba_t pixel) {
  return is_opaque(pixel) && pixel.red + pixel.green + pixel.blue > 3 * UINT8_MAX / 2;
}

/* Dark ink is drawn on nothing, or on a paper that the glyphs' last corners show. */
static bool has_dark_ink(const raster_t *picture, const font_t *font) {
  int bright = 0, paper = 0;
  for (int y = 0; y < picture->height; y++) {
    for (int x = 0; x < picture->width; x++) {
      bool is_lit = is_bright(picture->pixels[y * picture->width + x]);
      bright += is_lit;
      if ((x + 1) % font->width == 0 && (y + 1) % font->height == 0) paper += is_lit ? 1 : -1;
    }
  }
  return bright == 0 || paper > 0;
}

static bool cut_into_glyphs(font_t *font, const raster_t *picture, font_order_t order,
                            problem_t *problem) {
  if (picture->width % font->width || picture->height % font->height)
    return problem_set(problem, "its %dx%d pixels are no grid of %dx%d glyphs", picture->width,
                       picture->height, font->width, font->height);
  int across = picture->width / font->width, count = across * (picture->height / font->height);
  bool is_dark = has_dark_ink(picture, font);
  for (int i = 0; i < count && i < 2 * FONT_MOST_GLYPHS; i++) {
    glyph_t *glyph = add_glyph(font, order, (size_t)i);
    for (int at = 0; glyph && at < font->width * font->height; at++) {
      int x = at % font->width, y = at / font->width;
      rgba_t pixel = picture->pixels[(i / across * font->height + y) * picture->width +
                                     i % across * font->width + x];
      glyph->columns[x] |= (uint32_t)(is_opaque(pixel) && is_bright(pixel) != is_dark) << y;
    }
  }
  return check_count(order, (size_t)count, font, problem);
}

bool font_from_picture(font_t *font, const char *path, font_order_t order, problem_t *problem) {
  scoped_buffer_t file = {0};
  if (!file_read(path, RASTER_FILE_LIMIT, &file, problem)) return false;
  raster_t picture = {0};
  bool is_read = raster_decode(&picture, file.data, file.size, problem) &&
                 cut_into_glyphs(font, &picture, order, problem);
  free(picture.pixels);
  return is_read || problem_prefix(problem, "%s: ", path);
}

bool font_find_usual(font_t *font, const uint8_t *flash) {
  enum { WIDTH = 5, BEFORE_ZERO = ('0' - ' ') * WIDTH, SIZE = ('~' + 1 - ' ') * WIDTH };
  static const char zero_and_one[] = {0x3E, 0x51, 0x49, 0x45, 0x3E, 0x00, 0x42, 0x7F, 0x40, 0x00};
  const char *zero =
      find_bytes(flash + BEFORE_ZERO, FLASH_BYTES - SIZE, zero_and_one, sizeof zero_and_one);
  *font = (font_t){.width = WIDTH, .height = 8};
  return zero && font_from_table(font, (const uint8_t *)zero - BEFORE_ZERO, SIZE,
                                 (font_order_t){.first = ' '}, &(problem_t){0});
}
