#include "formats/raster.h"

#include <png.h>
#include <stdlib.h>

#include "os/file.h"

bool raster_decode(raster_t *raster, const void *png, size_t size, problem_t *problem) {
  enum { SIGNATURE_BYTES = 8 };
  *raster = (raster_t){0};
  if (size < SIGNATURE_BYTES || png_sig_cmp(png, 0, SIGNATURE_BYTES) != 0)
    return problem_set(problem, "%s", size ? "is not a PNG file" : "is empty");
  png_image image = {.version = PNG_IMAGE_VERSION};
  if (!png_image_begin_read_from_memory(&image, png, size))
    return problem_set(problem, "is a damaged PNG file: %s", image.message);

  uint64_t count = (uint64_t)image.width * image.height;
  rgba_t *pixels = count <= RASTER_MOST_PIXELS ? malloc(count * sizeof *pixels) : NULL;
  if (!pixels) {
    png_image_free(&image);
    return problem_set(problem, "is too large: %ux%u, and the limit is %d pixels", image.width,
                       image.height, RASTER_MOST_PIXELS);
  }
  image.format = PNG_FORMAT_RGBA;
  /* libpng would take 16-bit samples for linear light, and so brighten the greys. */
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  if (!png_image_finish_read(&image, NULL, pixels, 0, NULL)) {
    free(pixels);
    return problem_set(problem, "is a damaged PNG file: %s", image.message);
  }
  *raster = (raster_t){(int)image.width, (int)image.height, pixels};
  return true;
}

static png_uint_32 smallest_format(const raster_t *raster) {
  png_uint_32 format = PNG_FORMAT_GRAY;
  for (int i = 0; i < raster->width * raster->height; i++) {
    rgba_t pixel = raster->pixels[i];
    if (pixel.red != pixel.green || pixel.red != pixel.blue) format |= PNG_FORMAT_FLAG_COLOR;
    if (pixel.alpha != UINT8_MAX) format |= PNG_FORMAT_FLAG_ALPHA;
  }
  return format;
}

static void lay_out(const raster_t *raster, int scale, png_uint_32 format, uint8_t *samples) {
  for (int y = 0; y < raster->height * scale; y++) {
    for (int x = 0; x < raster->width * scale; x++) {
      rgba_t pixel = raster->pixels[y / scale * raster->width + x / scale];
      *samples++ = pixel.red;
      if (format & PNG_FORMAT_FLAG_COLOR) {
        *samples++ = pixel.green;
        *samples++ = pixel.blue;
      }
      if (format & PNG_FORMAT_FLAG_ALPHA) *samples++ = pixel.alpha;
    }
  }
}

bool raster_save(const raster_t *raster, int scale, const char *path, problem_t *problem) {
  png_image image = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)(raster->width * scale),
                     .height = (png_uint_32)(raster->height * scale),
                     .format = smallest_format(raster)};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  uint8_t *samples = malloc(PNG_IMAGE_SIZE(image)), *encoded = malloc(size);
  if (samples) lay_out(raster, scale, image.format, samples);
  bool is_saved =
      samples && encoded && png_image_write_to_memory(&image, encoded, &size, 0, samples, 0, NULL)
          ? file_write(path, encoded, size, problem)
          : problem_set(problem, "%s: out of memory", path);
  free(samples);
  free(encoded);
  return is_saved;
}
