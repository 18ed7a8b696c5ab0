/* The flash as decoded instructions, with marks from a static analysis of them. */
#pragma once

#include "base/arduboy.h"
#include "program/isa/instruction.h"

enum {
  MARK_ERASED = 1 << 0,
  MARK_POLL = 1 << 1,     /* A wait loop may test its condition here; see probe/waiting.h. */
  MARK_HALF_SP = 1 << 2,  /* Writes one half of SP, and the other half follows. */
  MARK_SPI_WAIT = 1 << 3, /* Begins `in rN, SPSR; sbrs rN, SPIF; rjmp` back to the `in`. */
};

enum { SPI_WAIT_WORDS = 3, SPI_WAIT_CYCLES = 4 }; /* Of one iteration. */

/* Both tables are indexed by word. */
typedef struct {
  instruction_t code[FLASH_WORDS];
  uint8_t marks[FLASH_WORDS];
} program_t;

void program_decode(program_t *program, const uint8_t *flash);

/* Whether the LPM at this word is there for its three cycles, and its result is thrown away. */
bool program_only_delays(const program_t *program, unsigned word);

/* The word after an instruction. */
static inline unsigned program_next(const program_t *program, unsigned word) {
  return (word + program->code[word].words) % FLASH_WORDS;
}

/* Where a jump, call, branch or skip goes when it is taken; perhaps past the end of the flash. */
static inline unsigned program_target(const program_t *program, unsigned word) {
  const instruction_t *instruction = &program->code[word];
  if (!instruction_is_skip(instruction)) return instruction->target;
  return program_next(program, program_next(program, word));
}

/* The cycles that a branch or skip adds when it is taken. */
static inline unsigned program_taken_cycles(const program_t *program, unsigned word) {
  if (!instruction_is_skip(&program->code[word])) return 1;
  return program->code[program_next(program, word)].words;
}

static inline bool program_has_target(const program_t *program, unsigned word) {
  const instruction_t *instruction = &program->code[word];
  return instruction_is_conditional(instruction) || instruction->operation == OP_JUMP ||
         instruction->operation == OP_CALL;
}

static inline bool program_has_code_at(const program_t *program, unsigned word) {
  return word < FLASH_WORDS && !(program->marks[word] & MARK_ERASED);
}
