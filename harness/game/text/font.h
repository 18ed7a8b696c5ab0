/* A fixed-width font, from a table in a game's memory or from a picture. */
#pragma once

#include "base/problem.h"

enum { FONT_MOST_GLYPHS = 256, FONT_MOST_SIDE = 32 };

typedef struct {
  char character;
  uint32_t columns[FONT_MOST_SIDE]; /* Bit 0 is the top row. */
} glyph_t;

typedef struct {
  int width, height; /* Of a glyph. */
  int advance;       /* From one character to the next on the screen; 0 if not known. */
  size_t count;
  glyph_t glyphs[FONT_MOST_GLYPHS];
} font_t;

/* Which character each glyph is. With no list, they are in ASCII order from `first`. */
typedef struct {
  const char *list;
  uint8_t first;
} font_order_t;

/* Set the font's width and height before these two. A table has a byte for each column of each 8
 * rows, as sprites do. A picture is a grid of glyphs, in reading order, of either ink. */
bool font_from_table(font_t *font, const uint8_t *bytes, size_t size, font_order_t order,
                     problem_t *problem);
bool font_from_picture(font_t *font, const char *path, font_order_t order, problem_t *problem);

/* Finds the 5x7 font that the Arduboy libraries print with, by the shapes of its digits. */
bool font_find_usual(font_t *font, const uint8_t *flash);
