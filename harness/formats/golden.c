#include "formats/golden.h"

#include "formats/raster.h"

/* Above 0 if the shade is too bright for that pixel of the golden, below 0 if too dark. */
static int excess(const golden_t *golden, int x, int y, uint8_t shade) {
  if (golden->matches_anything[y][x]) return 0;
  int step = shade - golden->picture.shade[y][x];
  return step > GOLDEN_TOLERANCE || step < -GOLDEN_TOLERANCE ? step : 0;
}

void golden_describe_difference(const golden_t *golden, const picture_t *actual, buffer_t *text) {
  int pixels = 0, left = SCREEN_WIDTH, right = 0, top = 0, bottom = 0;
  for (int y = 0; y < actual->height; y++) {
    for (int x = 0; x < actual->width; x++) {
      if (!excess(golden, x, y, actual->shade[y][x])) continue;
      if (pixels++ == 0) top = y;
      if (x < left) left = x;
      if (x > right) right = x;
      bottom = y;
    }
  }
  if (!picture_sizes_match(&golden->picture, actual))
    buffer_printf(text, "the golden is %dx%d and the picture is %dx%d", golden->picture.width,
                  golden->picture.height, actual->width, actual->height);
  else if (pixels == 0)
    buffer_printf(text, "no pixel differs");
  else if (pixels == 1)
    buffer_printf(text, "1 pixel differs, at x %d and y %d", left, top);
  else
    buffer_printf(text, "%d pixels differ, within x %d to %d and y %d to %d", pixels, left, right,
                  top, bottom);
}

static bool fits_at(const golden_t *pattern, const picture_t *picture, int left, int top) {
  for (int y = 0; y < pattern->picture.height; y++)
    for (int x = 0; x < pattern->picture.width; x++)
      if (excess(pattern, x, y, picture->shade[top + y][left + x])) return false;
  return true;
}

bool golden_matches(const golden_t *golden, const picture_t *actual) {
  return picture_sizes_match(&golden->picture, actual) && fits_at(golden, actual, 0, 0);
}

bool golden_find(const golden_t *pattern, const picture_t *picture, int *x, int *y) {
  for (*y = 0; *y + pattern->picture.height <= picture->height; ++*y)
    for (*x = 0; *x + pattern->picture.width <= picture->width; ++*x)
      if (fits_at(pattern, picture, *x, *y)) return true;
  return false;
}

/* Orange and blue stay apart for colour-blind eyes. */
static rgba_t diff_colour(const golden_t *golden, int x, int y, uint8_t shade) {
  int step = excess(golden, x, y, shade);
  if (step > 0) return (rgba_t){255, 140, 0, UINT8_MAX};
  if (step < 0) return (rgba_t){40, 150, 255, UINT8_MAX};
  uint8_t dim = shade / 3;
  return (rgba_t){dim, dim, dim, UINT8_MAX};
}

bool golden_save_diff(const golden_t *golden, const picture_t *actual, int scale, const char *path,
                      problem_t *problem) {
  rgba_t pixels[SCREEN_HEIGHT * SCREEN_WIDTH];
  for (int y = 0; y < actual->height; y++)
    for (int x = 0; x < actual->width; x++)
      pixels[y * actual->width + x] = diff_colour(golden, x, y, actual->shade[y][x]);
  return raster_save(&(raster_t){actual->width, actual->height, pixels}, scale, path, problem);
}
