#include "game/jig/planes.h"

#include <stdlib.h>

struct planes {
  unsigned wanted, capacity;
  uint64_t added;
  struct plane {
    picture_t picture;
    unsigned brightness; /* The display's contrast while it showed, from 1. */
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
  plane->brightness = jig_contrast(jig) + 1U;
}

static unsigned count_held(const planes_t *planes) {
  return planes->added < planes->capacity ? (unsigned)planes->added : planes->capacity;
}

static void blend(const planes_t *planes, const jig_t *jig, unsigned least_weight,
                  picture_t *picture) {
  if (planes->added == 0) {
    jig_screen(jig, picture);
    return;
  }
  *picture = planes->ring[(planes->added - 1) % planes->capacity].picture;
  if (!planes->wanted && !jig_is_greyscale(jig)) return;
  uint32_t light[SCREEN_HEIGHT][SCREEN_WIDTH] = {0}, whole = 0;
  for (unsigned i = 0; i < count_held(planes); i++) {
    const struct plane *plane = &planes->ring[i];
    unsigned weight = plane->brightness > least_weight ? plane->brightness : least_weight;
    whole += weight;
    for (int y = 0; y < SCREEN_HEIGHT; y++)
      for (int x = 0; x < SCREEN_WIDTH; x++) light[y][x] += weight * plane->picture.shade[y][x];
  }
  for (int y = 0; y < SCREEN_HEIGHT; y++)
    for (int x = 0; x < SCREEN_WIDTH; x++)
      picture->shade[y][x] = (uint8_t)((light[y][x] + whole / 2) / whole);
}

/* The panel is far from dark at a low contrast, so no plane counts for less than half of the
 * brightest. */
void planes_blend(const planes_t *planes, const jig_t *jig, picture_t *picture) {
  unsigned brightest = 0;
  for (unsigned i = 0; i < count_held(planes); i++)
    if (planes->ring[i].brightness > brightest) brightest = planes->ring[i].brightness;
  blend(planes, jig, brightest / 2, picture);
}

void planes_blend_by_contrast_alone(const planes_t *planes, const jig_t *jig, picture_t *picture) {
  blend(planes, jig, 0, picture);
}
