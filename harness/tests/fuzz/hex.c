/* Any bytes as a game file, starting from HEX. */
#include <string.h>

#include "program/image/image.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static image_t image;
  problem_t problem;
  if (image_parse(&image, "game", data, size, &problem))
    REQUIRE(image.flash_used <= FLASH_BYTES);
  else
    REQUIRE(strncmp(problem.message, "game:", 5) == 0);
  image_free(&image);
  return 0;
}
