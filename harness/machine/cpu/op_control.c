/* The portable engine's branches, skips, jumps, calls and returns. */
#include "machine/cpu/op.h"
#include "machine/cpu/watch.h"

/* ---- Branches and skips ---- */

static inline void branch_if(cpu_t *cpu, const op_t *op, int left, bool taken) {
  if (taken)
    op_continue(cpu, op + op->offset, left - op->taken_cycles);
  else
    op_next(cpu, op, left);
}

OP_HANDLER(branch_if_set) { branch_if(cpu, op, left, cpu->avr.sreg[op->r]); }
OP_HANDLER(branch_if_clear) { branch_if(cpu, op, left, !cpu->avr.sreg[op->r]); }
OP_HANDLER(skip_if_equal) { branch_if(cpu, op, left, cpu->data[op->d] == cpu->data[op->r]); }
OP_HANDLER(skip_if_set) { branch_if(cpu, op, left, cpu->data[op->d] & op->r); }
OP_HANDLER(skip_if_clear) { branch_if(cpu, op, left, !(cpu->data[op->d] & op->r)); }

/* `d` is the register's address. */
OP_HANDLER(skip_if_io_set) { branch_if(cpu, op, left, op_read(cpu, op, left, op->d) & op->r); }
OP_HANDLER(skip_if_io_clear) { branch_if(cpu, op, left, !(op_read(cpu, op, left, op->d) & op->r)); }

/* ---- Jumps and calls ---- */

static inline void continue_at(cpu_t *cpu, const op_t *op, int left, unsigned word) {
  op_continue(cpu, op - op->word + word, left);
}

OP_HANDLER(jump) { op_continue(cpu, op + op->offset, left - op->cycles); }

OP_HANDLER(jump_indirect) {
  unsigned target = op_pair(cpu, REGISTER_Z);
  if (guard_may_jump(cpu, target))
    continue_at(cpu, op, left - op->cycles, target);
  else
    op_hand_over(cpu, op, left);
}

/* `r` is the instruction's size in words. */
static inline void call_to(cpu_t *cpu, const op_t *op, int left, const op_t *target) {
  unsigned sp = cpu_sp(cpu) - RETURN_ADDRESS_BYTES;
  if (!guard_may_lower_sp(cpu, sp)) {
    op_hand_over(cpu, op, left);
    return;
  }
  op_set_pair(cpu, sp + 1, __builtin_bswap16(op->word + op->r));
  op_set_pair(cpu, SPL, sp);
  op_continue(cpu, target, left - op->cycles);
}

OP_HANDLER(call) { call_to(cpu, op, left, op + op->offset); }

OP_HANDLER(call_indirect) {
  unsigned target = op_pair(cpu, REGISTER_Z);
  if (guard_may_jump(cpu, target))
    call_to(cpu, op, left, op - op->word + target);
  else
    op_hand_over(cpu, op, left);
}

/* ---- Returns ---- */

/* Returns the word to go to, or 0 if a guard has failed. */
static inline unsigned pop_return_address(cpu_t *cpu) {
  unsigned sp = cpu_sp(cpu), target = __builtin_bswap16(cpu_word(cpu, sp + 1));
  if (!guard_may_raise_sp(cpu, sp + RETURN_ADDRESS_BYTES) || !guard_may_jump(cpu, target)) return 0;
  op_set_pair(cpu, SPL, sp + RETURN_ADDRESS_BYTES);
  return target;
}

OP_HANDLER(return_from_call) {
  unsigned target = pop_return_address(cpu);
  if (target)
    continue_at(cpu, op, left - op->cycles, target);
  else
    op_hand_over(cpu, op, left);
}

OP_HANDLER(return_from_interrupt) {
  unsigned target = pop_return_address(cpu);
  if (!target) {
    op_hand_over(cpu, op, left);
    return;
  }
  cpu->avr.sreg[FLAG_I] = 1;
  left = op_hold_interrupts(cpu, left - op->cycles);
  op_sync(cpu, op, left);
  watch_resume(cpu);
  continue_at(cpu, op, left, target);
}

bool op_decode_control(op_t *op, const cpu_t *cpu, const instruction_t *instruction) {
  static op_handler_t *const handlers[OP_RETI + 1] = {
      [OP_CPSE] = skip_if_equal,         [OP_SBRC] = skip_if_clear,  [OP_SBRS] = skip_if_set,
      [OP_SBIC] = skip_if_io_clear,      [OP_SBIS] = skip_if_io_set, [OP_BRBS] = branch_if_set,
      [OP_BRBC] = branch_if_clear,       [OP_JUMP] = jump,           [OP_CALL] = call,
      [OP_IJMP] = jump_indirect,         [OP_ICALL] = call_indirect, [OP_RET] = return_from_call,
      [OP_RETI] = return_from_interrupt,
  };
  operation_t operation = instruction->operation;
  if (operation > OP_RETI || !handlers[operation]) return false;
  op->run = handlers[operation];
  op->offset = (int16_t)(program_target(&cpu->program, op->word) - op->word);
  op->taken_cycles = (uint8_t)(op->cycles + program_taken_cycles(&cpu->program, op->word));
  if (operation == OP_SBIC || operation == OP_SBIS) op->d = (uint8_t)instruction->k;
  if (operation >= OP_SBRC && operation <= OP_SBIS) op->r = (uint8_t)(1 << instruction->bit);
  if (instruction_is_branch(instruction)) op->r = instruction->bit;
  if (operation == OP_CALL || operation == OP_ICALL) op->r = instruction->words;
  return true;
}
