#include "machine/cpu/guard.h"

#include "machine/cpu/watch.h"

/* SP and SREG are not plain bytes. An instruction that names one has code of its own. */
static bool is_core_register(unsigned address) { return address >= SPL && address <= SREG; }

/* Polls and these reads move a steady clock, which may raise an interrupt at once. */
static bool tells_time(unsigned address) {
  return (address >= TIFR0 && address <= TIFR4) || address == TCNT0 || address == TCNT4 ||
         address == TCNT1L || address == ICR1L || address == TCNT1L + TCCR3A - TCCR1A ||
         address == ICR1L + TCCR3A - TCCR1A;
}

void guard_map_accesses(cpu_t *cpu) {
  for (unsigned address = IO_START; address < RAM_END; address++) {
    unsigned read = cpu_read_hook(cpu, address) ? ACCESS_HOOKED_READ : ACCESS_PLAIN_READ;
    unsigned write = cpu_write_hook(cpu, address) ? ACCESS_HOOKED_WRITE : ACCESS_PLAIN_WRITE;
    if (watch_covers(&cpu->watches, address)) write = 0;
    if (cpu->watches.clock && tells_time(address)) read = 0;
    cpu->access[address] = is_core_register(address) ? 0 : (uint8_t)(read | write);
  }
}

static bool may_name(const cpu_t *cpu, uint16_t address, unsigned accesses) {
  return guard_allows(cpu, address, accesses) || is_core_register(address);
}

/* As in `ld r26, X+`, whose result the instruction set leaves undefined. */
static bool changes_own_operand(const instruction_t *instruction) {
  return instruction->step != 0 && (instruction->d & ~1) == instruction->r;
}

bool guard_needs_reference(const cpu_t *cpu, unsigned word) {
  const program_t *program = &cpu->program;
  const instruction_t *instruction = &program->code[word];
  if (word + instruction->words >= FLASH_WORDS || 2 * word == cpu->watches.frame_end) return true;
  if (cpu->watches.clock &&
      (program->marks[word] & MARK_POLL ||
       ((instruction->operation == OP_SBIC || instruction->operation == OP_SBIS) &&
        tells_time(instruction->k))))
    return true;
  if (program_has_target(program, word)) return !guard_may_jump(cpu, program_target(program, word));

  switch (instruction->operation) {
  case OP_LOAD: return !may_name(cpu, instruction->k, ACCESS_PLAIN_READ | ACCESS_HOOKED_READ);
  case OP_STORE: return !may_name(cpu, instruction->k, ACCESS_PLAIN_WRITE | ACCESS_HOOKED_WRITE);
  case OP_LOAD_INDIRECT:
  case OP_STORE_INDIRECT:
  case OP_LPM: return changes_own_operand(instruction);
  case OP_UNDEFINED:
  case OP_ELPM:
  case OP_SLEEP:
  case OP_WDR:
  case OP_SPM: return true;
  default: return false;
  }
}
