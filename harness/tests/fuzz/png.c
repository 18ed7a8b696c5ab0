/* A golden image. Checksums would stop nearly every change, so the input is a PNG's header fields
 * and raw rows, and is wrapped here; it is also tried as it stands. */
#include <zlib.h>

#include "formats/golden.h"
#include "tests/fuzz/fuzz.h"

enum { HEADER_BYTES = 5, MOST_ROW_BYTES = 1 << 14 };

static void append_number(buffer_t *png, uLong number) {
  for (int shift = 24; shift >= 0; shift -= 8)
    buffer_append(png, &(uint8_t){(uint8_t)(number >> shift)}, 1);
}

static void append_chunk(buffer_t *png, const char *type, const uint8_t *bytes, size_t size) {
  append_number(png, size);
  buffer_append(png, type, 4);
  buffer_append(png, bytes, size);
  append_number(png, crc32(0, (const uint8_t *)png->data + png->size - size - 4, (uInt)size + 4));
}

static void wrap(const uint8_t *data, size_t size, buffer_t *png) {
  static uint8_t rows[MOST_ROW_BYTES], packed[2 * MOST_ROW_BYTES];
  for (size_t i = 0; i < sizeof rows; i++)
    rows[i] = HEADER_BYTES + i < size ? data[HEADER_BYTES + i] : 0;
  uint8_t depth = (uint8_t)(1U << data[2] % 5), colour = data[3] % 7, interlace = data[4] % 2;
  uLongf packed_size = sizeof packed;
  compress2(packed, &packed_size, rows, sizeof rows, 0);
  buffer_append(png, "\211PNG\r\n\032\n", 8);
  append_chunk(png, "IHDR",
               (uint8_t[]){0, 0, 0, data[0], 0, 0, 0, data[1], depth, colour, 0, 0, interlace}, 13);
  if (colour == 3) append_chunk(png, "PLTE", rows, 3 * (1U + data[4] / 2));
  if (data[3] & 0x80) append_chunk(png, "tRNS", rows, colour == 2 ? 6 : 2);
  append_chunk(png, "IDAT", packed, packed_size);
  append_chunk(png, "IEND", rows, 0);
}

static void try_golden(const void *png, size_t size) {
  static golden_t golden;
  static const picture_t picture = {.width = 8, .height = 4};
  if (golden_parse(&golden, "png", png, size, picture.width, picture.height, &(problem_t){0}))
    golden_matches(&golden, &picture);
  if (golden_parse(&golden, "png", png, size, 0, 0, &(problem_t){0}))
    golden_find(&golden, &picture, &(int){0}, &(int){0});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  try_golden(data, size);
  if (size < HEADER_BYTES) return 0;
  buffer_t png = {0};
  wrap(data, size, &png);
  try_golden(png.data, png.size);
  buffer_free(&png);
  return 0;
}
