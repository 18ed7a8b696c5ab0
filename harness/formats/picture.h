/* What the screen shows, or a rectangle of it. A plain value: copy it freely. */
#pragma once

#include <stdint.h>

#include "base/arduboy.h"

enum { SHADE_DARK = 0, SHADE_LIT = 255 };

typedef struct {
  int width, height;
  /* [y][x] from the top left. Shades between dark and lit come only from greyscale planes. */
  uint8_t shade[SCREEN_HEIGHT][SCREEN_WIDTH];
} picture_t;
