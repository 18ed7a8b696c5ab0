#include "machine/cpu/reference.h"

#include <sim_core.h>

#include "machine/cpu/interrupt.h"

enum { SLEEP_ENABLE = 0x01 };

/* Each function that executes an instruction returns the byte address of the next. While it runs,
 * avr->pc still points at the instruction, so that a fault has the right address. */

static uint32_t advance_past(cpu_t *cpu, const instruction_t *instruction) {
  cpu->avr.cycle += instruction->cycles;
  return cpu->avr.pc + 2U * instruction->words;
}

/* ---- Memory ---- */

static void check_read(cpu_t *cpu, uint16_t address) {
  if (address >= RAM_END) cpu_fault(cpu, (fault_t){FAULT_BAD_READ, .subject = address});
}

static void check_write(cpu_t *cpu, uint16_t address) {
  if (address >= RAM_END) cpu_fault(cpu, (fault_t){FAULT_BAD_WRITE, .subject = address});
  if (cpu_write_hook(cpu, address)) waiting_prevent_skip(&cpu->state.waiting);
}

/* The chip has no memory past the end of RAM, so what simavr stored there is erased. */
static void discard_stray_write(cpu_t *cpu, uint16_t address) {
  if (address >= RAM_END) cpu->data[address] = 0;
}

static uint32_t store(cpu_t *cpu, const instruction_t *instruction) {
  uint16_t address = cpu_data_address(cpu, instruction);
  check_write(cpu, address);
  uint32_t next = avr_run_one(&cpu->avr);
  discard_stray_write(cpu, address);

  if (watch_covers(&cpu->watches, address)) watch_stored(cpu, address);
  bool completes_sp = instruction->operation == OP_STORE && (address == SPL || address == SPH) &&
                      !(cpu->program.marks[cpu->avr.pc / 2] & MARK_HALF_SP);
  if (completes_sp) watch_stack_grown(cpu);
  return next;
}

/* simavr rewrites the whole register, which would clear every flag that is set or toggle every
 * pin that is high. The chip touches one bit. */
static uint32_t change_bit(cpu_t *cpu, const instruction_t *instruction) {
  check_write(cpu, instruction->k);
  if (!cpu_changes_one_bit(cpu, instruction->k)) return avr_run_one(&cpu->avr);
  cpu->write_hooks[instruction->k](cpu->board, instruction->k,
                                   cpu_with_bit_changed(cpu, instruction));
  return advance_past(cpu, instruction);
}

/* With RAMPZ at zero, simavr's ELPM stays inside our copy of the flash. */
static uint32_t load_program(cpu_t *cpu, const instruction_t *instruction) {
  uint16_t address = cpu_word(cpu, REGISTER_Z);
  uint8_t bank = cpu->data[RAMPZ];
  bool may_read_fuses = cpu->avr.cycle < cpu->state.reference_only_until;
  if (address >= FLASH_BYTES && !program_only_delays(&cpu->program, cpu->avr.pc / 2))
    cpu_fault(cpu, (fault_t){FAULT_BAD_READ, .subject = address, .in_flash = true});

  cpu->data[RAMPZ] = 0;
  uint32_t next = avr_run_one(&cpu->avr);
  cpu->data[RAMPZ] = bank;
  if (may_read_fuses) cpu->callbacks->load_program(cpu->board, address, &cpu->data[instruction->d]);
  return next;
}

/* ---- The stack ---- */

static void check_push(cpu_t *cpu, unsigned bytes) {
  for (unsigned i = 0; i < bytes; i++) check_write(cpu, (uint16_t)(cpu_sp(cpu) - i));
}

static void finish_push(cpu_t *cpu, uint16_t old_sp, unsigned bytes) {
  for (unsigned i = 0; i < bytes; i++) discard_stray_write(cpu, (uint16_t)(old_sp - i));
  watch_stack_grown(cpu);
}

static uint32_t push(cpu_t *cpu, unsigned bytes) {
  uint16_t sp = cpu_sp(cpu);
  check_push(cpu, bytes);
  uint32_t next = avr_run_one(&cpu->avr);
  finish_push(cpu, sp, bytes);
  return next;
}

static uint32_t pop(cpu_t *cpu, unsigned bytes) {
  check_read(cpu, (uint16_t)(cpu_sp(cpu) + bytes));
  return avr_run_one(&cpu->avr);
}

/* ---- Control ---- */

static uint32_t check_jump(cpu_t *cpu, const instruction_t *instruction, uint32_t target) {
  /* Programs jump to 0 to start again, but none returns there on purpose. */
  bool returns = instruction->operation == OP_RET || instruction->operation == OP_RETI;
  if (!program_has_code_at(&cpu->program, target / 2) || (target == 0 && returns))
    cpu_fault(cpu, (fault_t){FAULT_BAD_JUMP, .subject = target});
  else if (target == 0)
    cpu_fault(cpu, (fault_t){.kind = FAULT_RESTART});
  return target;
}

static uint32_t jump(cpu_t *cpu, const instruction_t *instruction) {
  operation_t operation = instruction->operation;
  bool calls = operation == OP_CALL || operation == OP_ICALL;
  uint32_t target = calls ? push(cpu, RETURN_ADDRESS_BYTES) : avr_run_one(&cpu->avr);
  if (operation == OP_CALL || operation == OP_JUMP) target = 2 * instruction->target;
  return check_jump(cpu, instruction, target);
}

static uint32_t return_from(cpu_t *cpu, const instruction_t *instruction) {
  uint32_t target = check_jump(cpu, instruction, pop(cpu, RETURN_ADDRESS_BYTES));
  watch_returned(cpu);
  if (instruction->operation == OP_RETI) {
    cpu->state.interrupts_held_at = cpu->avr.cycle;
    watch_resume(cpu);
  }
  return target;
}

/* simavr decides whether it is taken, but not how far: simavr takes some one-word instructions,
 * such as ADIW with a constant of 12, for two words when it skips them. */
static uint32_t branch_or_skip(cpu_t *cpu, const instruction_t *instruction) {
  unsigned word = cpu->avr.pc / 2, next = program_next(&cpu->program, word);
  uint64_t cycle_if_not_taken = cpu->avr.cycle + instruction->cycles;
  avr_run_one(&cpu->avr);
  bool taken = cpu->avr.cycle > cycle_if_not_taken;
  if (taken && instruction_is_skip(instruction))
    cpu->avr.cycle = cycle_if_not_taken + cpu->program.code[next].words;
  return taken ? check_jump(cpu, instruction, 2 * program_target(&cpu->program, word)) : 2 * next;
}

/* ---- The rest ---- */

static uint32_t fall_asleep(cpu_t *cpu, const instruction_t *instruction) {
  uint32_t next = advance_past(cpu, instruction);
  if (!(cpu->data[SMCR] & SLEEP_ENABLE)) return next;
  waiting_cpu_state_t now = watch_cpu_state(cpu);
  waiting_sleep(&cpu->state.waiting, &now);
  cpu->state.wake_vectors = cpu->callbacks->fall_asleep(cpu->board);
  return next;
}

static uint32_t delegate_to_board(cpu_t *cpu, const instruction_t *instruction,
                                  void (*act)(board_t *)) {
  uint32_t next = advance_past(cpu, instruction);
  waiting_prevent_skip(&cpu->state.waiting);
  act(cpu->board);
  return next;
}

/* If bad jumps are allowed, so is running on through the erased flash that they land in. */
static uint32_t undefined_opcode(cpu_t *cpu, const instruction_t *instruction) {
  const uint8_t *bytes = &cpu->flash[cpu->avr.pc];
  bool erased = !program_has_code_at(&cpu->program, cpu->avr.pc / 2);
  if (!erased || !fault_log_allows(&cpu->faults, FAULT_BAD_JUMP))
    cpu_fault(cpu, (fault_t){FAULT_BAD_OPCODE, .subject = bytes[0] | (uint32_t)bytes[1] << 8});
  return advance_past(cpu, instruction);
}

static uint32_t execute(cpu_t *cpu, const instruction_t *instruction) {
  if (instruction_is_conditional(instruction)) return branch_or_skip(cpu, instruction);
  switch (instruction->operation) {
  case OP_LOAD:
  case OP_LOAD_INDIRECT: check_read(cpu, cpu_data_address(cpu, instruction)); break;
  case OP_STORE:
  case OP_STORE_INDIRECT: return store(cpu, instruction);
  case OP_SBI:
  case OP_CBI: return change_bit(cpu, instruction);
  case OP_LPM:
  case OP_ELPM: return load_program(cpu, instruction);
  case OP_PUSH: return push(cpu, 1);
  case OP_POP: return pop(cpu, 1);
  case OP_JUMP:
  case OP_IJMP:
  case OP_CALL:
  case OP_ICALL: return jump(cpu, instruction);
  case OP_RET:
  case OP_RETI: return return_from(cpu, instruction);
  case OP_SLEEP: return fall_asleep(cpu, instruction);
  case OP_WDR: return delegate_to_board(cpu, instruction, cpu->callbacks->restart_watchdog);
  case OP_SPM: return delegate_to_board(cpu, instruction, cpu->callbacks->store_program);
  case OP_UNDEFINED: return undefined_opcode(cpu, instruction);
  default: break;
  }
  return avr_run_one(&cpu->avr);
}

void reference_execute(cpu_t *cpu) {
  avr_t *avr = &cpu->avr;
  const instruction_t instruction = cpu->program.code[avr->pc / 2]; /* SPM may replace it. */
  bool interrupts_were_on = avr->sreg[FLAG_I];
  if (avr->pc == cpu->watches.frame_end && avr->pc != 0) watch_frame_end_entered(cpu);
  avr->pc = execute(cpu, &instruction) % FLASH_BYTES;
  cpu->state.waiting.ram_written |= instruction_writes_data(&instruction);
  if (avr->sreg[FLAG_I] && !interrupts_were_on) cpu->state.interrupts_held_at = avr->cycle;
}

void reference_step(cpu_t *cpu) {
  unsigned word = cpu->avr.pc / 2;
  const instruction_t instruction = cpu->program.code[word];
  if (observe_breakpoint(cpu)) return;
  if (cpu->program.marks[word] & MARK_POLL) watch_poll(cpu);
  uint64_t began = cpu->avr.cycle;
  observe_before(cpu, &instruction);
  reference_execute(cpu);
  observe_after(cpu, &instruction, word, began);
}

void reference_interrupt(cpu_t *cpu) {
  waiting_cpu_state_t now = watch_cpu_state(cpu);
  vector_t vector = interrupt_accept(cpu, &now);
  check_push(cpu, RETURN_ADDRESS_BYTES);
  _avr_push_addr(&cpu->avr, now.pc);
  finish_push(cpu, now.sp, RETURN_ADDRESS_BYTES);
  interrupt_enter(cpu, vector, now.pc);
}
