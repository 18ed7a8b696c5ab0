/* What the checker knows of each instruction before the program runs. */
#pragma once

#include "program/layout/layout.h"

typedef enum __attribute__((packed)) {
  ROUTINE_NONE,
  ROUTINE_RESET,
  ROUTINE_MALLOC,
  ROUTINE_REALLOC,
  ROUTINE_FREE,
  ROUTINE_DIVIDE,
} routine_t;

enum {
  /* A 16-bit sum or difference takes two instructions. It is followed at the first. */
  NOTE_LOW_HALF = 1 << 0,
  NOTE_HIGH_HALF = 1 << 1,
  NOTE_LEFT_IS_CONSTANT = 1 << 2,
  NOTE_RIGHT_IS_CONSTANT = 1 << 3,
  /* A load or store of memcpy, memset or their inlined forms, which may span members on purpose. */
  NOTE_BLOCK_COPY = 1 << 4,
  NOTE_STRING_ROUTINE = 1 << 5,
  /* eeprom_read_dword and its like have eeprom_read_block store straight into registers. */
  NOTE_MAY_FILL_REGISTERS = 1 << 6,
  NOTE_TAIL_CALL = 1 << 7,
  NOTE_MAKES_ROOM = 1 << 8, /* A push that gives a frame its odd byte. */
};

typedef struct {
  uint16_t constant; /* The layout's, that it loads, adds or accesses; or 0. */
  uint16_t flags;
  routine_t routine; /* The one that begins here. */
  union {
    uint8_t high_operand; /* The register or the constant on the right of the high half. */
    struct {
      uint8_t first, size;
    } divisor; /* Its registers. */
  };
} code_note_t;

void code_take_notes(code_note_t notes[FLASH_WORDS], const uint8_t *flash, const layout_t *layout);
