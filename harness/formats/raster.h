/* Colour images of any size, to and from PNG. */
#pragma once

#include "base/buffer.h"

enum { RASTER_MOST_PIXELS = 128 * 64 * 32 * 32, RASTER_FILE_LIMIT = 64 << 20 };

typedef struct {
  uint8_t red, green, blue, alpha;
} rgba_t;

typedef struct {
  int width, height;
  rgba_t *pixels; /* Row by row. */
} raster_t;

/* Takes any colour type and depth. The caller frees the pixels; on failure there are none. */
bool raster_decode(raster_t *raster, const void *bytes, size_t size, problem_t *problem);

/* Writes a PNG with each pixel `scale` wide, in the smallest colour type that holds it. */
bool raster_save(const raster_t *raster, int scale, const char *path, problem_t *problem);
