/* The guards: when the portable engine and translated code may run an instruction themselves.
 * Whatever fails one goes to the reference engine before it has changed anything, so every fault
 * is found there. */
#pragma once

#include "machine/cpu/cpu.h"

/* ---- Known from the program ---- */

/* Whether the instruction at this word always goes to the reference engine. */
bool guard_needs_reference(const cpu_t *cpu, unsigned word);

/* Whether an indirect jump, a call or a return may go to this word. */
static inline bool guard_may_jump(const cpu_t *cpu, unsigned word) {
  return word != 0 && program_has_code_at(&cpu->program, word);
}

/* ---- Data space ---- */

/* What cpu->access allows at an address. A plain access touches the byte and does nothing else. */
enum {
  ACCESS_PLAIN_READ = 1,
  ACCESS_PLAIN_WRITE = 2,
  ACCESS_HOOKED_READ = 4,
  ACCESS_HOOKED_WRITE = 8
};

/* Fills cpu->access from the hooks and the watches. */
void guard_map_accesses(cpu_t *cpu);

static inline bool guard_allows(const cpu_t *cpu, uint16_t address, unsigned access) {
  return cpu->access[address] & access;
}

/* All of the RAM is plain but for the bytes whose writes are watched. So unless this holds, one
 * check of a range stands for the map, and for many accesses at once. */
static inline bool guard_is_per_address(const cpu_t *cpu, const instruction_t *instruction) {
  return instruction->operation == OP_STORE_INDIRECT &&
         (cpu->watches.work_flag_size || cpu->watches.heap_pointer);
}

/* LPM may read below this address. */
enum { GUARD_FLASH_END = FLASH_BYTES };

/* ---- The stack ----
 *
 * Only the reference engine runs while SP is outside the RAM. So a push needs to check only the
 * floor, and a pop only the ceiling. */

enum { GUARD_LOWEST_SP = RAM_START - 1, GUARD_SP_VALUES = RAM_END - GUARD_LOWEST_SP };

static inline bool guard_sp_is_in_ram(unsigned sp) {
  return sp - GUARD_LOWEST_SP < GUARD_SP_VALUES;
}

static inline bool guard_may_lower_sp(const cpu_t *cpu, unsigned sp) {
  return sp >= cpu->state.stack.floor;
}

static inline bool guard_may_raise_sp(const cpu_t *cpu, unsigned sp) {
  return sp <= cpu->state.stack.ceiling;
}

/* ---- Starting ---- */

static inline bool guard_may_start(const cpu_t *cpu) {
  return cpu->avr.cycle >= cpu->state.reference_only_until && guard_sp_is_in_ram(cpu_sp(cpu));
}
