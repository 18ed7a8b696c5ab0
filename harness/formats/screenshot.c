#include "formats/screenshot.h"

#include "formats/raster.h"
#include "os/file.h"

void screenshot_encode(const picture_t *picture, int scale, buffer_t *png) {
  rgba_t pixels[SCREEN_HEIGHT * SCREEN_WIDTH];
  for (int y = 0; y < picture->height; y++) {
    for (int x = 0; x < picture->width; x++) {
      uint8_t shade = picture->shade[y][x];
      pixels[y * picture->width + x] = (rgba_t){shade, shade, shade, UINT8_MAX};
    }
  }
  raster_encode(&(raster_t){picture->width, picture->height, pixels}, scale, png);
}

bool screenshot_save(const picture_t *picture, int scale, const char *path, problem_t *problem) {
  if (scale < 1 || scale > SCREENSHOT_MOST_SCALE)
    return problem_set(problem, "%s: the scale must be from 1 to %d, not %d", path,
                       SCREENSHOT_MOST_SCALE, scale);
  buffer_t png = {0};
  screenshot_encode(picture, scale, &png);
  bool saved = file_write_buffer(path, &png, problem);
  buffer_free(&png);
  return saved;
}
