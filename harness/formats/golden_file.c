/* Reads and writes pictures as PNG files; golden.c compares them. */
#include <stdlib.h>
#include <string.h>

#include "formats/golden.h"
#include "formats/raster.h"
#include "os/file.h"

#define NOT_REPLACED "--update replaces only a golden; delete the file if it should become one"

enum { TRANSPARENT = -1000 };

/* Rec. 601 brightness. */
static int shade_of(rgba_t pixel) {
  if (pixel.alpha < 128) return TRANSPARENT;
  return (299 * pixel.red + 587 * pixel.green + 114 * pixel.blue + 500) / 1000;
}

static bool shrink(golden_t *golden, const raster_t *raster, int scale) {
  if (raster->width % scale || raster->height % scale) return false;
  if (raster->width / scale > SCREEN_WIDTH || raster->height / scale > SCREEN_HEIGHT) return false;
  memset(golden, 0, sizeof *golden);
  golden->picture.width = raster->width / scale;
  golden->picture.height = raster->height / scale;
  for (int y = 0; y < raster->height; y++) {
    for (int x = 0; x < raster->width; x++) {
      int shade = shade_of(raster->pixels[(y - y % scale) * raster->width + x - x % scale]);
      if (abs(shade_of(raster->pixels[y * raster->width + x]) - shade) > GOLDEN_TOLERANCE)
        return false;
      if (shade == TRANSPARENT)
        golden->matches_anything[y / scale][x / scale] = true;
      else
        golden->picture.shade[y / scale][x / scale] = (uint8_t)shade;
    }
  }
  return true;
}

static bool fit(golden_t *golden, const raster_t *raster, int width, int height,
                problem_t *problem) {
  int scale = width > 0 ? raster->width / width : 0;
  if (scale && raster->width == width * scale && raster->height == height * scale)
    return shrink(golden, raster, scale) ||
           problem_set(problem,
                       "is %d times the picture's size, but is not made of plain %dx%d squares; "
                       "scale it with no smoothing (nearest neighbour)",
                       scale, scale, scale);
  for (scale = 1; scale <= raster->height; scale++)
    if (shrink(golden, raster, scale)) return true;
  return problem_set(problem,
                     "is %dx%d, which neither fits the %dx%d screen nor is scaled up by a whole "
                     "number",
                     raster->width, raster->height, SCREEN_WIDTH, SCREEN_HEIGHT);
}

bool golden_parse(golden_t *golden, const char *name, const void *png, size_t size, int width,
                  int height, problem_t *problem) {
  raster_t raster;
  bool good =
      raster_decode(&raster, png, size, problem) && fit(golden, &raster, width, height, problem);
  free(raster.pixels);
  return good || problem_prefix(problem, "%s: ", name);
}

static bool has_a_pixel(const golden_t *golden) {
  for (int y = 0; y < golden->picture.height; y++)
    for (int x = 0; x < golden->picture.width; x++)
      if (!golden->matches_anything[y][x]) return true;
  return false;
}

bool golden_load(golden_t *golden, const char *path, int width, int height, problem_t *problem) {
  scoped_buffer_t png = {0};
  golden->picture.width = golden->picture.height = 0;
  return file_read(path, RASTER_FILE_LIMIT, &png, problem) &&
         golden_parse(golden, path, png.data, png.size, width, height, problem) &&
         (has_a_pixel(golden) ||
          problem_set(problem, "%s: is wholly transparent, so it would match anything", path));
}

/* With a golden, the pixels that match anything there are transparent. */
static bool save(const picture_t *picture, const golden_t *mask, int scale, const char *path,
                 problem_t *problem) {
  rgba_t pixels[SCREEN_HEIGHT * SCREEN_WIDTH];
  for (int y = 0; y < picture->height; y++) {
    for (int x = 0; x < picture->width; x++) {
      uint8_t shade = picture->shade[y][x];
      pixels[y * picture->width + x] = mask && mask->matches_anything[y][x]
                                           ? (rgba_t){0}
                                           : (rgba_t){shade, shade, shade, UINT8_MAX};
    }
  }
  return raster_save(&(raster_t){picture->width, picture->height, pixels}, scale, path, problem);
}

bool screenshot_save(const picture_t *picture, int scale, const char *path, problem_t *problem) {
  return scale >= 1 && scale <= SCREENSHOT_MOST_SCALE
             ? save(picture, NULL, scale, path, problem)
             : problem_set(problem, "%s: the scale must be from 1 to %d, not %d", path,
                           SCREENSHOT_MOST_SCALE, scale);
}

bool golden_save(const golden_t *golden, const char *path, problem_t *problem) {
  return save(&golden->picture, golden, 1, path, problem);
}

/* Whether it is 8-bit grey, with or without transparency, as `save` makes it. */
static bool is_as_we_write(const char *path) {
  enum { DEPTH_AT = 24, COLOUR_TYPE_AT = 25, HAS_ALPHA = 4 };
  char start[32] = {0};
  return file_read_start(path, start, sizeof start) && start[DEPTH_AT] == 8 &&
         (start[COLOUR_TYPE_AT] & ~HAS_ALPHA) == 0;
}

bool golden_update(const picture_t *actual, const char *path, problem_t *problem) {
  golden_t old = {0};
  bool is_new = file_status(path).size == 0;
  if (!is_new && !golden_load(&old, path, actual->width, actual->height, problem))
    return problem_append(problem, "\n" NOT_REPLACED);
  bool is_same_size = !is_new && picture_sizes_match(&old.picture, actual);
  if (!is_new && !is_same_size && !is_as_we_write(path))
    return problem_set(problem, "%s: is a %dx%d picture from another program\n" NOT_REPLACED, path,
                       old.picture.width, old.picture.height);
  return save(actual, is_same_size ? &old : NULL, 1, path, problem);
}
