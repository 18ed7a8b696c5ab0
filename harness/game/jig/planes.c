#include "game/jig/planes.h"

#include <stdlib.h>

struct planes {
  unsigned wanted, capacity;
  uint64_t added;
  struct plane {
    picture_t picture;
    unsigned weight; /* A plane is as bright as the display's contrast was while it showed. */
  } ring[];
};

planes_t *planes_open(unsigned count) {
  unsigned capacity = count ? count : PLANES_USUAL;
  planes_t *planes = malloc(sizeof *planes + capacity * sizeof *planes->ring);
  if (planes) *planes = (planes_t){count, capacity, 0};
  return planes;
}

void planes_add(planes_t *planes, const jig_t *jig) {
  struct plane *plane = &planes->ring[planes->added++ % planes->capacity];
  jig_screen(jig, &plane->picture);
  plane->weight = jig_contrast(jig) + 1U;
}

void planes_blend(const planes_t *planes, const jig_t *jig, picture_t *picture) {
  if (planes->added == 0) {
    jig_screen(jig, picture);
    return;
  }
  *picture = planes->ring[(planes->added - 1) % planes->capacity].picture;
  if (!planes->wanted && !jig_is_greyscale(jig)) return;
  uint32_t light[SCREEN_HEIGHT][SCREEN_WIDTH] = {0}, whole = 0;
  for (unsigned i = 0; i < planes->capacity && i < planes->added; i++) {
    const struct plane *plane = &planes->ring[i];
    whole += plane->weight;
    for (int y = 0; y < SCREEN_HEIGHT; y++)
      for (int x = 0; x < SCREEN_WIDTH; x++)
        light[y][x] += plane->weight * plane->picture.shade[y][x];
  }
  for (int y = 0; y < SCREEN_HEIGHT; y++)
    for (int x = 0; x < SCREEN_WIDTH; x++)
      picture->shade[y][x] = (uint8_t)((light[y][x] + whole / 2) / whole);
}
