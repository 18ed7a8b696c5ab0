#include "tests/support/opened.h"

#include <stdlib.h>

#include "program/dwarf/open.h"

const char *const symbol_builds[BUILD_COUNT] = {
    BUILT "shapes-dwarf2.elf", BUILT "shapes-dwarf5.elf", BUILT "shapes-lto.elf",
    BUILT "classes-lto.elf",   BUILT "classes-plain.elf", TEST_FIRMWARE "sketch.elf"};

symbols_t *opened_symbols;
scope_t *opened_scope;

static problem_t problem;

void close_symbols(void) {
  scope_close(opened_scope);
  symbols_close(opened_symbols);
  opened_scope = NULL;
  opened_symbols = NULL;
}

void open_symbols(const char *path) {
  static image_t image;
  close_symbols();
  ck_assert_msg(image_load(&image, path, &problem), "%s", problem.message);
  opened_symbols = symbols_open(&image);
  opened_scope = scope_open(opened_symbols, (memory_t){0});
  image_free(&image);
}

object_t find_path(const char *path) {
  object_t object;
  ck_assert_msg(scope_find(opened_scope, path, &object, &problem), "%s", problem.message);
  return object;
}

const char *path_refusal(const char *path) {
  ck_assert_msg(!scope_find(opened_scope, path, &(object_t){0}, &problem), "found %s", path);
  return problem.message;
}

bool lto_loses_types(void) {
  enum { FIRST_WITH_EARLY_DEBUG = 8 };
  return strtol(shell("avr-gcc -dumpversion").output, NULL, 10) < FIRST_WITH_EARLY_DEBUG;
}
