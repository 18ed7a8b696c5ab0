/* The fields of a set of symbols, for dwarf/ to fill and for symbols/ and scope/ to read. */
#pragma once

#include "base/arena.h"
#include "program/symbols/symbols.h"

typedef enum {
  SOURCE_PRESENT,
  SOURCE_NOT_IN_HEX,
  SOURCE_STRIPPED,
  SOURCE_STABS,
  SOURCE_NOT_BUILT,
  SOURCE_NARROW,
  SOURCE_TOO_LARGE,
} source_state_t;

/* Indexes counted from 1, with 0 for none. */
typedef struct {
  uint16_t copy, line_range;
} code_word_t;

struct symbols {
  arena_t arena;
  source_state_t state;
  list_t files, functions, copies, line_ranges, variables, locals, relocations, named_types;
  list_t signatures, constants;
  list_t statements;
  code_word_t *words; /* FLASH_WORDS of them; NULL if no code was read. */
};
