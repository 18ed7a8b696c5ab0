/* Where a program's data lies, and which of its constants may be addresses of that data. It is all
 * in tables, quick enough for every instruction, and never changes. Without symbols it is empty.
 *
 * Globals and constants are numbered from 1, so that 0 is none. */
#pragma once

#include "base/arena.h"
#include "program/image/image.h"
#include "program/layout/extent.h"
#include "program/symbols/symbols.h"

enum { LAYOUT_MOST_GLOBALS = 4095, LAYOUT_MOST_CONSTANTS = 4095 };

typedef struct {
  extent_t extent;
  bool has_array;        /* Or may have: an index could be meant for it. */
  bool has_member_array; /* Inside a struct. */
} global_t;

/* A 16-bit number in an instruction or in a table. Without relocations it may be just a number. */
typedef struct {
  uint16_t value;
  bool is_address; /* A relocation says so, and gives the next two. */
  space_t space;
  uint16_t global; /* The one that it is meant for, or 0. */
} constant_t;

typedef struct {
  const symbols_t *symbols;
  global_t globals[LAYOUT_MOST_GLOBALS + 1];
  constant_t constants[LAYOUT_MOST_CONSTANTS + 1];
  size_t global_count, constant_count;
  uint16_t global_in_ram[RAM_END], global_in_flash[FLASH_BYTES];
  /* At the instruction that holds its high byte, or at that byte of a table. */
  uint16_t constant_at[FLASH_BYTES];
  list_t *locals; /* Of local_t, for each copy of a function that stands alone. */
  arena_t arena;
} layout_t;

/* The symbols must outlive it. NULL when memory runs out. */
layout_t *layout_open(const image_t *image, const symbols_t *symbols);
void layout_close(layout_t *layout);

static inline unsigned layout_global_at(const layout_t *layout, space_t space, unsigned address) {
  if (space == SPACE_FLASH) return address < FLASH_BYTES ? layout->global_in_flash[address] : 0;
  return address < RAM_END ? layout->global_in_ram[address] : 0;
}

/* Whether a variable starts at this address. */
bool layout_starts_variable(const layout_t *layout, space_t space, unsigned address);

/* The variable that holds an address in the frame of a function that stands at `pc`. */
extent_t layout_local_at(const layout_t *layout, uint16_t pc, uint16_t frame_pointer,
                         unsigned address);
