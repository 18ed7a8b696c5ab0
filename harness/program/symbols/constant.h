/* Values that the source names and the program does not store. */
#pragma once

#include "program/symbols/symbols.h"

/* An enumerator, which has an integer's type, or a `const` or `constexpr` with no address. */
typedef struct constant {
  const char *name; /* In full: "Player::SPEED". */
  source_line_t declared;
  const type_t *type;
  const uint8_t *bytes;
} constant_t;

/* Looks in the game's sources, and in what they include, for a #define of that name. If there is
 * one, appends "#define LIVES 3 (game.h:12)". */
bool symbols_find_macro(const symbols_t *symbols, const char *name, buffer_t *text);
