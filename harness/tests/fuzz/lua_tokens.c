/* Lua source, whose tokens must lie in order inside it, each on the line that it says. */
#include "formats/lua_tokens.h"

#include "base/buffer.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  scoped_buffer_t text = {0};
  buffer_append(&text, data, size);
  const char *counted = buffer_text(&text), *last_end = counted;
  token_scanner_t scanner = {counted, counted + size, 1};
  int line = 1;
  for (token_t token; (token = token_scan(&scanner)).kind != TOKEN_END;) {
    REQUIRE(token.size > 0 && token.start >= last_end && token.start + token.size <= scanner.end);
    for (; counted < token.start; counted++) line += *counted == '\n';
    REQUIRE(token.line == line);
    last_end = token.start + token.size;
  }
  return 0;
}
