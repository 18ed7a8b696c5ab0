#include "machine/cpu/liveness.h"

#include "machine/cpu/guard.h"

/* Whether the run may stop at it, or an interrupt follow it, or a poll look at the flags. */
static bool may_show_flags(const cpu_t *cpu, unsigned word, bool is_guarded) {
  const instruction_t *instruction = &cpu->program.code[word];
  if (cpu->program.marks[word] & MARK_POLL || guard_needs_reference(cpu, word)) return true;
  switch (instruction->operation) {
  case OP_STORE:
  case OP_SBI:
  case OP_CBI:
    return instruction->k != SREG && !guard_allows(cpu, instruction->k, ACCESS_PLAIN_WRITE);
  case OP_BSET: return instruction->bit == FLAG_I;
  case OP_PUSH:
  case OP_POP:
  case OP_LOAD_INDIRECT:
  case OP_STORE_INDIRECT:
  case OP_LPM: return is_guarded;
  default: return instruction->operation >= OP_CALL;
  }
}

uint8_t liveness_before(const cpu_t *cpu, unsigned word, uint8_t after, bool is_guarded) {
  const instruction_t *instruction = &cpu->program.code[word];
  if (may_show_flags(cpu, word, is_guarded)) return ALL_FLAGS;
  unsigned read = instruction_flags_read(instruction),
           written = instruction_flags_written(instruction);
  /* Subtracting with carry reads Z only to pass it on. */
  if (written & 1 << FLAG_Z) read &= after | ~(1U << FLAG_Z);
  return (uint8_t)((after & ~written) | read);
}

static uint8_t live_within(const cpu_t *cpu, unsigned word, int cycles) {
  const program_t *program = &cpu->program;
  const instruction_t *instruction = &program->code[word];
  cycles -= instruction->cycles;
  if (cycles < 0 || may_show_flags(cpu, word, true)) return ALL_FLAGS;

  uint8_t after = 0;
  if (instruction_falls_through(instruction))
    after = live_within(cpu, program_next(program, word), cycles);
  if (instruction_is_conditional(instruction)) cycles -= (int)program_taken_cycles(program, word);
  if (program_has_target(program, word))
    after |= live_within(cpu, program_target(program, word), cycles);
  return liveness_before(cpu, word, after, true);
}

uint8_t liveness_at(const cpu_t *cpu, unsigned word) {
  return live_within(cpu, word, LIVENESS_CYCLES);
}
