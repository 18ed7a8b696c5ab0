/* An ELF file with its DWARF, as a game and as a file of types, and then all that was read. */
#include "base/random.h"
#include "program/dwarf/open.h"
#include "program/scope/scope.h"
#include "program/symbols/signature.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_LOOK_UPS = 40 };

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

/* Moving any byte would spoil every offset after it, so nearly all changes are made in place. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
  enum { WINDOW = 8 };
  random_t random = {seed};
  if (size <= WINDOW || random_below(&random, 50) == 0) return LLVMFuzzerMutate(data, size, most);
  for (uint32_t i = 1 + random_below(&random, 4); i > 0; i--)
    LLVMFuzzerMutate(data + random_below(&random, (uint32_t)size - WINDOW), WINDOW, WINDOW);
  return size;
}

static void use_variables(const symbols_t *symbols, scope_t *scope, buffer_t *text) {
  const variable_t *variable;
  for (size_t i = 0; i < MOST_LOOK_UPS && (variable = symbols_variable(symbols, i)); i++) {
    object_t object;
    if (!scope_find(scope, variable->name, &object, &(problem_t){0})) object = variable->object;
    uint8_t *bytes = calloc(1, object_size(&object));
    object_format(&object, bytes, text);
    free(bytes);
    symbols_variable_at(symbols, object.space, object.address + object_size(&object) / 2);
    scope_member(scope, &object, "x", &(object_t){0}, &(problem_t){0});
    scope_find_type(scope, object.type->name, &(problem_t){0});
  }
}

static void use_code(const symbols_t *symbols, buffer_t *text) {
  static bool entries[FLASH_WORDS];
  const function_copy_t *copy;
  for (size_t i = 0; i < MOST_LOOK_UPS && (copy = symbols_copy(symbols, i)); i++) {
    REQUIRE(symbols_is_code(symbols, copy->entry));
    symbols_describe_pc(symbols, copy->entry, text);
    symbols_mark_entries(symbols, copy->function->name, entries, &(problem_t){0});
    const signature_t *signature =
        symbols_find_callable(symbols, copy->function->name, i % 3, &(problem_t){0});
    if (signature) convention_find(signature, &(convention_t){0}, &(problem_t){0});
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static image_t image;
  bool is_game = image_parse(&image, "game", data, size, &(problem_t){0});
  if (!is_game) image.kind = IMAGE_HEX;
  symbols_t *symbols = symbols_open(&image);
  scope_t *scope = scope_open(symbols, (memory_t){0});
  if (!is_game) scope_add_types(scope, as_file(data, size), &(problem_t){0});
  buffer_t text = {0};
  use_variables(symbols, scope, &text);
  use_code(symbols, &text);
  buffer_free(&text);
  scope_close(scope);
  symbols_close(symbols);
  symbols_close(symbols_open_files(&image));
  image_free(&image);
  return 0;
}
