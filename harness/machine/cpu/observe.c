#include "machine/cpu/observe.h"

#include "machine/cpu/guard.h"

/* ---- Writes ---- */

void observe_push(cpu_t *cpu, uint32_t value, unsigned bytes) {
  for (unsigned i = 0; cpu->probes.on_write && i < bytes; i++)
    cpu_report_write(cpu, SPACE_DATA, (uint16_t)(cpu_sp(cpu) - i), (uint8_t)(value >> 8 * i));
}

static void report_writes(cpu_t *cpu, const instruction_t *instruction) {
  uint8_t value = cpu->data[instruction->d];
  switch (instruction->operation) {
  case OP_STORE:
  case OP_STORE_INDIRECT:
    cpu_report_write(cpu, SPACE_DATA, cpu_data_address(cpu, instruction), value);
    break;
  case OP_SBI:
  case OP_CBI:
    cpu_report_write(cpu, SPACE_DATA, instruction->k, cpu_with_bit_changed(cpu, instruction));
    break;
  case OP_PUSH: observe_push(cpu, value, 1); break;
  case OP_CALL:
  case OP_ICALL:
    observe_push(cpu, program_next(&cpu->program, cpu->avr.pc / 2), RETURN_ADDRESS_BYTES);
    break;
  default: break;
  }
}

/* ---- Novelty ---- */

static void note_novelty(uint8_t *seen, uint32_t *count) {
  *count += !*seen;
  *seen = 1;
}

static bool compares(const instruction_t *instruction) {
  operation_t operation = instruction->operation;
  return operation == OP_CP || operation == OP_CPI || operation == OP_CPSE;
}

static void note_comparison(cpu_t *cpu, const instruction_t *instruction) {
  probe_novelty_t *novelty = cpu->probes.novelty;
  unsigned right = instruction->operation == OP_CPI ? instruction->k : cpu->data[instruction->r];
  uint8_t difference = (uint8_t)(cpu->data[instruction->d] - right);
  note_novelty(&novelty->compared[cpu->avr.pc / 2][difference], &novelty->values_seen);
}

/* ---- Steps ---- */

static probe_step_kind_t kind_of_step(const instruction_t *instruction, unsigned word) {
  switch (instruction->operation) {
  case OP_CALL: return instruction->target == word + 1 ? STEP_PLAIN : STEP_CALL;
  case OP_ICALL: return STEP_CALL;
  case OP_RET:
  case OP_RETI: return STEP_RETURN;
  default: return STEP_PLAIN;
  }
}

bool observe_ends_step(const cpu_t *cpu, unsigned word, unsigned next) {
  const uint16_t *groups = cpu->probes.step_groups;
  if (!cpu->probes.on_step) return false;
  if (!groups || groups[word] != groups[next % FLASH_WORDS]) return true;
  /* Waiting is recognised at a poll, and refers to the cycles before it. */
  return cpu->program.code[word].operation >= OP_CALL || cpu->program.marks[word] & MARK_POLL;
}

void observe_end_step(cpu_t *cpu, unsigned word) {
  observe_step(cpu, kind_of_step(&cpu->program.code[word], word), (uint16_t)(2 * word));
}

/* ---- Around an instruction ---- */

bool observe_wants_before(const probes_t *probes, const instruction_t *instruction) {
  return probes->checker || probes->coverage || (probes->novelty && compares(instruction)) ||
         (probes->on_write && instruction_writes_data(instruction));
}

void observe_before(cpu_t *cpu, const instruction_t *instruction) {
  const probes_t *probes = &cpu->probes;
  if (probes->coverage) probes->coverage->executed[cpu->avr.pc / 2]++;
  if (probes->novelty && compares(instruction)) note_comparison(cpu, instruction);
  if (probes->checker) checker_step(probes->checker, instruction, cpu->avr.pc / 2);
  if (probes->on_write) report_writes(cpu, instruction);
}

bool observe_wants_after(const cpu_t *cpu, unsigned word) {
  const program_t *program = &cpu->program;
  bool counts = cpu->probes.coverage || cpu->probes.novelty;
  return (counts && instruction_is_conditional(&program->code[word])) ||
         observe_ends_step(cpu, word, program_next(program, word)) ||
         (program_has_target(program, word) &&
          observe_ends_step(cpu, word, program_target(program, word)));
}

void observe_after(cpu_t *cpu, const instruction_t *instruction, unsigned word, uint64_t began) {
  const probes_t *probes = &cpu->probes;
  uint64_t cycles = cpu->avr.cycle - began;
  if (instruction_is_conditional(instruction)) {
    bool taken = cycles > instruction->cycles;
    if (probes->coverage) probes->coverage->taken[word] += taken;
    if (probes->novelty)
      note_novelty(&probes->novelty->branch[word][taken], &probes->novelty->branches_seen);
  }
  if (observe_ends_step(cpu, word, cpu->avr.pc / 2)) observe_end_step(cpu, word);
}

bool observe_may_skip_spi_wait(const cpu_t *cpu, unsigned word) {
  if (!(cpu->program.marks[word] & MARK_SPI_WAIT) || cpu->probes.coverage ||
      cpu->probes.breakpoints)
    return false;
  for (unsigned i = 0; i < SPI_WAIT_WORDS; i++)
    if (guard_needs_reference(cpu, word + i) ||
        observe_ends_step(cpu, word + i, word + (i + 1) % SPI_WAIT_WORDS))
      return false;
  return true;
}
