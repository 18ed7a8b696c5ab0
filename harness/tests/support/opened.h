/* One game's symbols, opened for a test with nothing running. */
#pragma once

#include "program/scope/scope.h"
#include "tests/support/support.h"

/* What firmware/symbols.mk builds. */
#define BUILT TEST_FIRMWARE "symbols/"

enum { BUILD_COUNT = 6 };
/* Programs in C and C++, with each kind of DWARF. */
extern const char *const symbol_builds[BUILD_COUNT];

extern symbols_t *opened_symbols;
extern scope_t *opened_scope;

/* Whether this avr-gcc is one whose link-time optimisation damages C++ types. */
bool lto_loses_types(void);

/* Opening closes the game before. */
void open_symbols(const char *path);
void close_symbols(void);

/* The first must find the path. The second must not, and returns why. */
object_t find_path(const char *path);
const char *path_refusal(const char *path);
