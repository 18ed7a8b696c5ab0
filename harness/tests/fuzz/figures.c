/* A file of figures. */
#include "formats/figures.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  figures_t figures;
  scoped_buffer_t text = {0};
  if (!figures_load(&figures, as_file(data, size), &(problem_t){0}))
    REQUIRE(figures.names.count == 0);
  REQUIRE(figures_compare(&figures, &figures, 0, &text) == 0);
  REQUIRE(figures_compare(&figures, &(figures_t){0}, 0, &text) == figures.names.count);
  figures_free(&figures);
  return 0;
}
