#include "formats/raster.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "formats/replacing.h"
#include "os/file.h"

typedef struct {
  const uint8_t *next, *end;
  raster_t *raster;
  problem_t *problem;
} decoder_t;

static void take_bytes(png_structp png, png_bytep bytes, size_t size) {
  decoder_t *decoder = png_get_io_ptr(png);
  if (size > (size_t)(decoder->end - decoder->next)) png_error(png, "it ends too soon");
  memcpy(bytes, decoder->next, size);
  decoder->next += size;
}

static void give_up(png_structp png, png_const_charp cause) {
  problem_set(png_get_error_ptr(png), "is a damaged PNG file: %s", cause);
  png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp warning) { (void)png, (void)warning; }

/* Not by libpng's simplified calls, which misread 16-bit interlaced files in some of its releases.
 */
static bool read_pixels(png_structp png, png_infop info, decoder_t *decoder) {
  png_set_read_fn(png, decoder, take_bytes);
  png_read_info(png, info);
  png_uint_32 width = png_get_image_width(png, info), height = png_get_image_height(png, info);
  uint64_t count = (uint64_t)width * height;
  rgba_t *pixels = count <= RASTER_MOST_PIXELS ? calloc(count, sizeof *pixels) : NULL;
  if (!pixels)
    return problem_set(decoder->problem, "is too large: %ux%u, and the limit is %d pixels", width,
                       height, RASTER_MOST_PIXELS);
  *decoder->raster = (raster_t){(int)width, (int)height, pixels};

  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
  png_set_alpha_mode(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
  int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  for (int pass = 0; pass < passes; pass++)
    for (size_t y = 0; y < height; y++) png_read_row(png, (png_bytep)(pixels + y * width), NULL);
  return true;
}

static bool try_reading(png_structp png, png_infop info, decoder_t *decoder) {
  if (setjmp(png_jmpbuf(png))) return false;
  return read_pixels(png, info, decoder);
}

bool raster_decode(raster_t *raster, const void *bytes, size_t size, problem_t *problem) {
  enum { SIGNATURE_BYTES = 8 };
  *raster = (raster_t){0};
  if (size < SIGNATURE_BYTES || png_sig_cmp(bytes, 0, SIGNATURE_BYTES) != 0)
    return problem_set(problem, "%s", size ? "is not a PNG file" : "is empty");
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, problem, give_up, ignore_warning);
  png_infop info = png_create_info_struct(png);
  decoder_t decoder = {bytes, (const uint8_t *)bytes + size, raster, problem};
  bool is_read = info ? try_reading(png, info, &decoder) : problem_out_of_memory(problem);
  png_destroy_read_struct(&png, &info, NULL);
  if (!is_read) {
    free(raster->pixels);
    *raster = (raster_t){0};
  }
  return is_read;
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
  if (!replacing_is_safe(path, ".png", problem)) return false;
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
