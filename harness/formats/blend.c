#include "formats/blend.h"

void blend_add(blend_t *blend, const picture_t *plane, uint8_t contrast) {
  uint64_t weight = contrast + 1U;
  blend->whole += weight;
  for (int y = 0; y < SCREEN_HEIGHT; y++)
    for (int x = 0; x < SCREEN_WIDTH; x++) blend->light[y][x] += weight * plane->shade[y][x];
}

void blend_render(const blend_t *blend, picture_t *picture) {
  if (blend->whole == 0) return;
  for (int y = 0; y < SCREEN_HEIGHT; y++)
    for (int x = 0; x < SCREEN_WIDTH; x++)
      picture->shade[y][x] = (uint8_t)((blend->light[y][x] + blend->whole / 2) / blend->whole);
}
