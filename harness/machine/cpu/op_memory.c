/* The portable engine's loads, stores, I/O, pushes and pops. */
#include "machine/cpu/observe.h"
#include "machine/cpu/op.h"

/* IN and OUT take a word and a cycle, and LDS and STS two of each. */
static inline const op_t *after_direct(const op_t *op) { return op + op->cycles; }

/* The hook is given the instruction's first cycle, and may stall it. */
static void write_hooked(cpu_t *cpu, const op_t *op, int left, uint16_t address, uint8_t value,
                         const op_t *next) {
  op_sync(cpu, op, left);
  waiting_prevent_skip(&cpu->state.waiting);
  cpu->write_hooks[address](cpu->board, address, value);
  if (cpu->exit_requested) {
    cpu->slice_end = cpu->avr.cycle;
    left = 0;
  }
  op_continue(cpu, next, left - op->cycles);
}

/* ---- At a fixed address ---- */

OP_HANDLER(load_plain) {
  cpu->data[op->d] = cpu->data[op->k];
  op_continue(cpu, op + 2, left - op->cycles);
}

OP_HANDLER(store_plain) {
  cpu->data[op->k] = cpu->data[op->d];
  cpu->state.waiting.ram_written = true;
  op_continue(cpu, op + 2, left - op->cycles);
}

OP_HANDLER(load) {
  cpu->data[op->d] = op_read(cpu, op, left, op->k);
  op_continue(cpu, after_direct(op), left - op->cycles);
}

/* Goes straight to the iteration that will find the flag set, if there is time for it. */
OP_HANDLER(wait_for_spi) {
  int64_t busy = (int64_t)(cpu->state.spi_busy_until - cpu->slice_end) + left;
  if (busy > 0 && busy + SPI_WAIT_CYCLES <= left)
    left -= ((int)busy + SPI_WAIT_CYCLES - 1) & -SPI_WAIT_CYCLES;
  load(cpu, op, left);
}

static inline void write(cpu_t *cpu, const op_t *op, int left, uint8_t value, const op_t *next) {
  if (guard_allows(cpu, op->k, ACCESS_HOOKED_WRITE)) {
    write_hooked(cpu, op, left, op->k, value, next);
    return;
  }
  cpu->data[op->k] = value;
  op_continue(cpu, next, left - op->cycles);
}

OP_HANDLER(store) { write(cpu, op, left, cpu->data[op->d], after_direct(op)); }

/* The other bits of a register, as SBI and CBI write them back. */
static uint8_t other_bits(cpu_t *cpu, const op_t *op, int left) {
  if (cpu_changes_one_bit(cpu, op->k)) return 0;
  return op_read(cpu, op, left, op->k) & (uint8_t)~op->r;
}

OP_HANDLER(set_bit) { write(cpu, op, left, other_bits(cpu, op, left) | op->r, op + 1); }
OP_HANDLER(clear_bit) { write(cpu, op, left, other_bits(cpu, op, left), op + 1); }

OP_HANDLER(load_sreg) {
  cpu->data[op->d] = cpu->data[SREG] = cpu_sreg(cpu);
  op_continue(cpu, after_direct(op), left - op->cycles);
}

OP_HANDLER(store_sreg) {
  uint8_t value = cpu->data[SREG] = cpu->data[op->d];
  left -= op->cycles;
  if (value >> FLAG_I > cpu->avr.sreg[FLAG_I]) left = op_hold_interrupts(cpu, left);
  cpu_set_sreg(cpu, value);
  op_continue(cpu, after_direct(op), left);
}

/* `r` is set if the other half of SP is still to come. */
OP_HANDLER(store_sp) {
  unsigned byte = cpu->data[op->d];
  unsigned sp = op->k == SPL ? (unsigned)cpu->data[SPH] << 8 | byte : byte << 8 | cpu->data[SPL];
  if (!guard_sp_is_in_ram(sp) || !(op->r || guard_may_lower_sp(cpu, sp))) {
    op_hand_over(cpu, op, left);
    return;
  }
  op_set_pair(cpu, SPL, sp);
  op_continue(cpu, after_direct(op), left - op->cycles);
}

static op_handler_t *store_handler(const cpu_t *cpu, const instruction_t *instruction) {
  if (instruction->k == SREG) return store_sreg;
  if (instruction->k == SPL || instruction->k == SPH) return store_sp;
  bool is_plain = guard_allows(cpu, instruction->k, ACCESS_PLAIN_WRITE);
  return is_plain && instruction->words == 2 ? store_plain : store;
}

static op_handler_t *load_handler(const cpu_t *cpu, const instruction_t *instruction,
                                  unsigned word) {
  if (observe_may_skip_spi_wait(cpu, word) && !cpu->probes.novelty) return wait_for_spi;
  if (instruction->k == SREG) return load_sreg;
  bool is_plain = guard_allows(cpu, instruction->k, ACCESS_PLAIN_READ);
  return is_plain && instruction->words == 2 ? load_plain : load;
}

/* ---- Through a pointer ---- */

/* Returns the address, and moves the pointer by `step` if the access is allowed. */
static inline bool find_address(cpu_t *cpu, const op_t *op, int step, unsigned access,
                                uint16_t *address) {
  unsigned pointer = op_pair(cpu, op->r);
  *address = (uint16_t)(step == 0 ? pointer + op->k : pointer - (step < 0));
  if (__builtin_expect(!guard_allows(cpu, *address, access), false)) return false;
  if (step) op_set_pair(cpu, op->r, pointer + (unsigned)step);
  return true;
}

static __attribute__((noinline)) void load_hooked(cpu_t *cpu, const op_t *op, int left, int step) {
  uint16_t address;
  if (!find_address(cpu, op, step, ACCESS_HOOKED_READ, &address)) {
    op_hand_over(cpu, op, left);
    return;
  }
  cpu->data[op->d] = op_read(cpu, op, left, address);
  op_next(cpu, op, left);
}

static __attribute__((noinline)) void store_hooked(cpu_t *cpu, const op_t *op, int left, int step) {
  uint16_t address;
  if (find_address(cpu, op, step, ACCESS_HOOKED_WRITE, &address))
    write_hooked(cpu, op, left, address, cpu->data[op->d], op + 1);
  else
    op_hand_over(cpu, op, left);
}

static inline void load_indirect(cpu_t *cpu, const op_t *op, int left, int step) {
  uint16_t address;
  if (!find_address(cpu, op, step, ACCESS_PLAIN_READ, &address)) {
    load_hooked(cpu, op, left, step);
    return;
  }
  cpu->data[op->d] = cpu->data[address];
  op_next(cpu, op, left);
}

static inline void store_indirect(cpu_t *cpu, const op_t *op, int left, int step) {
  uint16_t address;
  if (!find_address(cpu, op, step, ACCESS_PLAIN_WRITE, &address)) {
    store_hooked(cpu, op, left, step);
    return;
  }
  cpu->data[address] = cpu->data[op->d];
  cpu->state.waiting.ram_written = true;
  op_next(cpu, op, left);
}

static inline void load_program(cpu_t *cpu, const op_t *op, int left, unsigned step) {
  unsigned address = op_pair(cpu, REGISTER_Z);
  if (address >= GUARD_FLASH_END) {
    op_hand_over(cpu, op, left);
    return;
  }
  cpu->data[op->d] = cpu->flash[address];
  if (step) op_set_pair(cpu, REGISTER_Z, address + step);
  op_next(cpu, op, left);
}

OP_HANDLER(load_falling) { load_indirect(cpu, op, left, -1); }
OP_HANDLER(load_displaced) { load_indirect(cpu, op, left, 0); }
OP_HANDLER(load_rising) { load_indirect(cpu, op, left, 1); }
OP_HANDLER(store_falling) { store_indirect(cpu, op, left, -1); }
OP_HANDLER(store_displaced) { store_indirect(cpu, op, left, 0); }
OP_HANDLER(store_rising) { store_indirect(cpu, op, left, 1); }
OP_HANDLER(load_program_still) { load_program(cpu, op, left, 0); }
OP_HANDLER(load_program_rising) { load_program(cpu, op, left, 1); }

/* ---- The stack ---- */

OP_HANDLER(push) {
  unsigned sp = cpu_sp(cpu);
  if (!guard_may_lower_sp(cpu, sp - 1)) {
    op_hand_over(cpu, op, left);
    return;
  }
  cpu->data[sp] = cpu->data[op->d];
  op_set_pair(cpu, SPL, sp - 1);
  op_next(cpu, op, left);
}

OP_HANDLER(pop) {
  unsigned sp = cpu_sp(cpu) + 1U;
  if (!guard_may_raise_sp(cpu, sp)) {
    op_hand_over(cpu, op, left);
    return;
  }
  cpu->data[op->d] = cpu->data[sp];
  op_set_pair(cpu, SPL, sp);
  op_next(cpu, op, left);
}

bool op_decode_memory(op_t *op, const cpu_t *cpu, const instruction_t *instruction) {
  static op_handler_t *const loads[] = {load_falling, load_displaced, load_rising};
  static op_handler_t *const stores[] = {store_falling, store_displaced, store_rising};
  switch (instruction->operation) {
  case OP_LOAD: op->run = load_handler(cpu, instruction, op->word); break;
  case OP_STORE:
    op->run = store_handler(cpu, instruction);
    op->r = cpu->program.marks[op->word] & MARK_HALF_SP;
    break;
  case OP_SBI:
  case OP_CBI:
    op->run = instruction->operation == OP_SBI ? set_bit : clear_bit;
    op->r = (uint8_t)(1 << instruction->bit);
    break;
  case OP_LOAD_INDIRECT: op->run = loads[instruction->step + 1]; break;
  case OP_STORE_INDIRECT: op->run = stores[instruction->step + 1]; break;
  case OP_LPM: op->run = instruction->step ? load_program_rising : load_program_still; break;
  case OP_PUSH: op->run = push; break;
  case OP_POP: op->run = pop; break;
  default: return false;
  }
  return true;
}
