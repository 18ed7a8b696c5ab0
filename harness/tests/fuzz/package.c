/* A package's info.json. Checksums would stop changes to a zip from reaching it, so it is zipped
 * here; the input's last bytes then say where to damage the zip itself. */
#include "program/image/image.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/zips.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static image_t image;
  if (size < 3) return 0;
  buffer_t zip = {0};
  zip_of((zip_member_t[]){{"Game/info.json", data, size},
                          {"Game/game.hex", ":0100000009F6\n:00000001FF", 0},
                          {"Game/data.bin", "data", 0},
                          {"Game/save.bin", "save", 0},
                          {0}},
         &zip);
  image_parse(&image, "game", zip.data, zip.size, &(problem_t){0});
  image_free(&image);
  zip.data[(data[size - 3] + 256U * data[size - 2]) % zip.size] = (char)data[size - 1];
  image_parse(&image, "game", zip.data, zip.size, &(problem_t){0});
  image_free(&image);
  buffer_free(&zip);
  return 0;
}
