/* Drawing for the programs that have a body. */
#pragma once

#include <string.h>

#include "tests/presses.h"

static inline void plot(int16_t x, int16_t y) {
  if (x >= 0 && x < 128 && y >= 0 && y < 64) canvas[y / 8 * 128 + x] |= (uint8_t)(1 << (y & 7));
}

static inline void plot_box(int16_t left, int16_t top, uint8_t width, uint8_t height) {
  for (uint8_t y = 0; y < height; y++)
    for (uint8_t x = 0; x < width; x++) plot(left + x, top + y);
}

static inline void clear_canvas(void) { memset(canvas, 0, sizeof canvas); }
