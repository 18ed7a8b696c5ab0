/* What the screen shows, or a rectangle of it. A plain value: copy it freely. */
#pragma once

#include "base/arduboy.h"
#include "base/buffer.h"

enum { SHADE_DARK = 0, SHADE_LIT = 255 };

typedef struct {
  int width, height;
  /* [y][x] from the top left. Shades between dark and lit come only from greyscale planes. */
  uint8_t shade[SCREEN_HEIGHT][SCREEN_WIDTH];
} picture_t;

/* A grey pixel is lit if it is at least half as bright as a white one. */
static inline bool shade_is_lit(uint8_t shade) { return shade > SHADE_LIT / 2; }
static inline bool picture_is_lit(const picture_t *picture, int x, int y) {
  return shade_is_lit(picture->shade[y][x]);
}

static inline bool picture_sizes_match(const picture_t *a, const picture_t *b) {
  return a->width == b->width && a->height == b->height;
}

/* Appends rows `y` and `y + 1` as one line of half blocks. */
static inline void picture_draw_rows(buffer_t *text, const picture_t *picture, int y) {
  static const char *const blocks[2][2] = {{" ", "▄"}, {"▀", "█"}};
  for (int x = 0; x < picture->width; x++)
    buffer_printf(text, "%s",
                  blocks[picture_is_lit(picture, x, y)][picture_is_lit(picture, x, y + 1)]);
}

/* Into zeroed bytes, as the display has them: each is a column of 8 pixels, with bit 0 on top. */
static inline void picture_pack(const picture_t *screen, uint8_t *packed) {
  for (int y = 0; y < SCREEN_HEIGHT; y++)
    for (int x = 0; x < SCREEN_WIDTH; x++)
      packed[y / 8 * SCREEN_WIDTH + x] |= (uint8_t)(picture_is_lit(screen, x, y) << y % 8);
}

static inline int picture_count_lit(const picture_t *picture) {
  int count = 0;
  for (int y = 0; y < picture->height; y++)
    for (int x = 0; x < picture->width; x++) count += picture_is_lit(picture, x, y);
  return count;
}
