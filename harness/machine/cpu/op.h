/* The portable engine's form of an instruction, and what the files that execute it share.
 *
 * An op's handler ends by calling the next op's, which an optimising compiler turns into a jump.
 * `left` counts down the cycles to cpu->slice_end. The chain returns once they have run out, with
 * the cycle and the program counter stored; until then, both are stale. */
#pragma once

#include "machine/cpu/guard.h"

typedef struct op op_t;
typedef void op_handler_t(cpu_t *cpu, const op_t *restrict op, int left);

struct op {
  op_handler_t *run;
  uint16_t word;
  uint8_t cycles;
  uint8_t d, r; /* `r` also holds a bit's mask, or the number of a flag. */
  uint8_t taken_cycles;
  union {
    uint16_t k;
    int16_t offset; /* From this op to the one that it jumps, branches or skips to. */
  };
};

#define OP_HANDLER(name) static void name(cpu_t *cpu, const op_t *restrict op, int left)

/* Each fills in an op that has its word, cycles and operands, or returns false if the instruction
 * is not of its kind. */
bool op_decode_arithmetic(op_t *op, const cpu_t *cpu, const instruction_t *instruction);
bool op_decode_memory(op_t *op, const cpu_t *cpu, const instruction_t *instruction);
bool op_decode_control(op_t *op, const cpu_t *cpu, const instruction_t *instruction);

/* Has the reference engine execute it, and returns to the run loop. */
op_handler_t op_hand_over;

/* Stores the cycle and the program counter of this op. */
static inline void op_sync(cpu_t *cpu, const op_t *op, int left) {
  cpu->avr.cycle = cpu->slice_end - (uint64_t)left;
  cpu->avr.pc = 2U * op->word;
}

static inline void op_continue(cpu_t *cpu, const op_t *next, int left) {
  if (__builtin_expect(left > 0, true))
    next->run(cpu, next, left);
  else
    op_sync(cpu, next, left);
}

/* After a one-word instruction. */
static inline void op_next(cpu_t *cpu, const op_t *op, int left) {
  op_continue(cpu, op + 1, left - op->cycles);
}

/* A byte at a time, as one load of two bytes that were stored apart would stall. */
static inline uint16_t op_pair(const cpu_t *cpu, unsigned low) {
  const volatile uint8_t *bytes = &cpu->data[low];
  return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline void op_set_pair(cpu_t *cpu, unsigned low, unsigned value) {
  uint8_t *bytes = &cpu->data[low];
  bytes[0] = (uint8_t)value;
  bytes[1] = (uint8_t)(value >> 8);
}

/* Reads an address that the guards allow. As in simavr, what a hook gives stays in data space. */
static inline uint8_t op_read(cpu_t *cpu, const op_t *op, int left, uint16_t address) {
  if (guard_allows(cpu, address, ACCESS_HOOKED_READ)) {
    op_sync(cpu, op, left);
    cpu->data[address] = cpu->read_hooks[address](cpu->board, address);
  }
  return cpu->data[address];
}

/* Returns the cycles left after an instruction that may have set I. No interrupt is taken right
 * after it, and the run loop must see to one that is pending. */
static inline int op_hold_interrupts(cpu_t *cpu, int left) {
  cpu->state.interrupts_held_at = cpu->slice_end - (uint64_t)left;
  if (!cpu->state.requests) return left;
  cpu->exit_requested = true;
  cpu->slice_end -= (uint64_t)left;
  return 0;
}
