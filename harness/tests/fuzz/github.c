/* The URL that `init --from` is given. What comes of it goes into a workflow with no quotes. */
#include <string.h>

#include "front/init/github.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  scoped_buffer_t url = {0}, action = {0};
  buffer_append(&url, data, size);
  REQUIRE(github_action_of(buffer_text(&url), &action) == (action.size > 0));
  REQUIRE(!strpbrk(buffer_text(&action), " \n\r\t:#'\"${"));
  return 0;
}
