/* A project's build script or settings. Each property that comes of it is one line. */
#include <string.h>

#include "front/init/flags.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  scoped_buffer_t text = {0};
  buffer_append(&text, data, size);
  build_flags_t flags = {0};
  flags_from_script(&flags, buffer_text(&text));
  flags_from_properties(&flags, buffer_text(&text));
  flags_from_vscode(&flags, buffer_text(&text));
  for (size_t i = 0; i < flags.properties.count; i++)
    REQUIRE(!strchr(buffer_text(&flags.properties.items[i]), '\n'));
  flags_free(&flags);
  return 0;
}
