/* The one AVR instruction decoder, for the ATmega32U4's instruction set. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* clang-format off */
typedef enum __attribute__((packed)) {
  OP_UNDEFINED,
  OP_NOP, /* BREAK too, as on a chip with no debugger attached. */

  /* d and r */
  OP_ADD, OP_ADC, OP_SUB, OP_SBC, OP_CP, OP_CPC, OP_AND, OP_OR, OP_EOR, OP_MOV, OP_MOVW,
  OP_MUL, OP_MULS, OP_MULSU, OP_FMUL, OP_FMULS, OP_FMULSU,
  /* d and the constant k */
  OP_SUBI, OP_SBCI, OP_CPI, OP_ANDI, OP_ORI, OP_LDI, OP_ADIW, OP_SBIW,
  /* d */
  OP_COM, OP_NEG, OP_SWAP, OP_INC, OP_DEC, OP_ASR, OP_LSR, OP_ROR, OP_PUSH, OP_POP,
  /* bit, and d for the last two */
  OP_BSET, OP_BCLR, OP_BLD, OP_BST,

  /* d and the data-space address k. IN is a one-word LOAD, and OUT a one-word STORE. */
  OP_LOAD, OP_STORE,
  /* d, the pointer pair r, its step, and the displacement k */
  OP_LOAD_INDIRECT, OP_STORE_INDIRECT, OP_LPM, OP_ELPM,
  /* bit and the data-space address k */
  OP_SBI, OP_CBI,

  /* Skips: d and r; d and bit; k and bit */
  OP_CPSE, OP_SBRC, OP_SBRS, OP_SBIC, OP_SBIS,
  /* target, and bit for the branches. Relative and absolute forms differ only in size and time. */
  OP_BRBS, OP_BRBC, OP_JUMP, OP_CALL,
  OP_IJMP, OP_ICALL, OP_RET, OP_RETI,

  OP_SLEEP, OP_WDR, OP_SPM,
} operation_t;
/* clang-format on */

/* Bit numbers in SREG. */
typedef enum { FLAG_C, FLAG_Z, FLAG_N, FLAG_V, FLAG_S, FLAG_H, FLAG_T, FLAG_I } flag_t;

enum { ZERO_REGISTER = 1 }; /* The compiler keeps it so. */
enum { REGISTER_X = 26, REGISTER_Y = 28, REGISTER_Z = 30, REGISTER_COUNT = 32 };

typedef struct {
  operation_t operation;
  uint8_t words;
  uint8_t cycles; /* When it does not branch or skip. */
  uint8_t d, r, bit;
  int8_t step; /* -1 before the access, or +1 after it. */
  uint16_t k;
  uint32_t target; /* In words. Relative ones wrap around the flash; absolute ones may leave it. */
} instruction_t;

/* Decodes the instruction at a word address of a whole, 32 KB flash. */
instruction_t instruction_decode(const uint8_t *flash, unsigned word);

static inline bool instruction_is_skip(const instruction_t *instruction) {
  return instruction->operation >= OP_CPSE && instruction->operation <= OP_SBIS;
}

static inline bool instruction_is_branch(const instruction_t *instruction) {
  return instruction->operation == OP_BRBS || instruction->operation == OP_BRBC;
}

/* Whether it has two ways to go. */
static inline bool instruction_is_conditional(const instruction_t *instruction) {
  return instruction_is_skip(instruction) || instruction_is_branch(instruction);
}

/* Whether the next instruction can follow it, at once or when a call returns. */
static inline bool instruction_falls_through(const instruction_t *instruction) {
  operation_t operation = instruction->operation;
  return operation != OP_JUMP && operation != OP_IJMP && operation != OP_RET &&
         operation != OP_RETI && operation != OP_UNDEFINED;
}

/* From a pointer, as it is before the instruction, to the byte that is loaded or stored. */
static inline int instruction_displacement(const instruction_t *instruction) {
  return instruction->step < 0 ? -1 : instruction->k;
}

/* Whether it stores to data space, the stack included. */
static inline bool instruction_writes_data(const instruction_t *instruction) {
  operation_t operation = instruction->operation;
  return operation == OP_STORE || operation == OP_STORE_INDIRECT || operation == OP_SBI ||
         operation == OP_CBI || operation == OP_PUSH || operation == OP_CALL ||
         operation == OP_ICALL;
}

/* The registers that it uses and changes by name, with bit n for rn. */
uint32_t instruction_registers_read(const instruction_t *instruction);
uint32_t instruction_registers_written(const instruction_t *instruction);

/* Sets of the flags in SREG, with bit n for flag_t n. */
uint8_t instruction_flags_read(const instruction_t *instruction);
uint8_t instruction_flags_written(const instruction_t *instruction);
