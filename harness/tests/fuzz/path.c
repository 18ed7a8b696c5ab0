/* Each line as a variable's path, a type's name and a function's name. */
#include <string.h>

#include "program/dwarf/open.h"
#include "program/scope/scope.h"
#include "tests/fuzz/fuzz.h"

/* Memory in which every pointer leads somewhere else. */
static bool read_memory(void *context, space_t space, uint32_t address, void *bytes, size_t size) {
  (void)context, (void)space;
  for (size_t i = 0; i < size; i++) ((uint8_t *)bytes)[i] = (uint8_t)(i ? 1 : address * 7);
  return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static image_t image;
  static symbols_t *symbols;
  problem_t problem;
  if (!symbols) {
    REQUIRE(image_load(&image, "build/firmware/tests/symbols/shapes-dwarf4.elf", &problem));
    symbols = symbols_open(&image);
  }
  scope_t *scope = scope_open(symbols, (memory_t){read_memory, NULL});
  char *text = strndup((const char *)data, size), *rest = text;
  for (const char *line; (line = strsep(&rest, "\n"));) {
    object_t object;
    if (scope_find(scope, line, &object, &problem)) REQUIRE(object_check(&object, &problem));
    scope_declare(scope, "declared", SPACE_DATA, RAM_START, line, &problem);
    symbols_function_address(symbols, line, &(uint16_t){0}, &problem);
  }
  free(text);
  scope_close(scope);
  return 0;
}
