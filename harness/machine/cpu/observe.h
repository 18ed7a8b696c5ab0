/* Feeds the probes that look at single instructions. Both interpreters call these around each
 * instruction that a probe wants, so that they give the same answers. */
#pragma once

#include "machine/check/checker.h"
#include "machine/cpu/watch.h"

/* Whether the run must stop before the instruction at the program counter. */
static inline bool observe_breakpoint(cpu_t *cpu) {
  const bool *breakpoints = cpu->probes.breakpoints;
  if (!breakpoints || !breakpoints[cpu->avr.pc / 2] ||
      cpu->state.breakpoint_cycle == cpu->avr.cycle)
    return false;
  cpu->state.breakpoint_cycle = cpu->avr.cycle;
  cpu_stop(cpu, CPU_AT_BREAKPOINT);
  return true;
}

/* Before the instruction at the program counter has changed anything. */
void observe_before(cpu_t *cpu, const instruction_t *instruction);
/* After the instruction at `word`, which began at cycle `began`. */
void observe_after(cpu_t *cpu, const instruction_t *instruction, unsigned word, uint64_t began);

/* Whether the call above has anything to do for this instruction. */
bool observe_wants_before(const probes_t *probes, const instruction_t *instruction);
bool observe_wants_after(const cpu_t *cpu, unsigned word);

/* Whether on_step must be called on going from the instruction at `word` to the one at `next`. */
bool observe_ends_step(const cpu_t *cpu, unsigned word, unsigned next);
/* Calls it, after the instruction at `word`. */
void observe_end_step(cpu_t *cpu, unsigned word);

/* Whether the probes can do without the iterations of the SPI wait at this word. */
bool observe_may_skip_spi_wait(const cpu_t *cpu, unsigned word);

/* Before the low `bytes` of a value are pushed. */
void observe_push(cpu_t *cpu, uint32_t value, unsigned bytes);

static inline void observe_step(cpu_t *cpu, probe_step_kind_t kind, uint16_t pc) {
  if (!cpu->probes.on_step) return;
  probe_step_t step = {kind,
                       pc,
                       (uint16_t)cpu->avr.pc,
                       cpu_sp(cpu),
                       cpu->avr.cycle - cpu->step_began,
                       watch_waited(cpu)};
  cpu->step_began = cpu->avr.cycle;
  cpu->probes.on_step(cpu->probes.step_context, &step);
}

/* Reports the step that is under way, if any. The next instruction is still of its group. */
static inline void observe_finish_step(cpu_t *cpu) {
  if (cpu->probes.on_step && cpu->avr.cycle > cpu->step_began)
    observe_step(cpu, STEP_PLAIN, (uint16_t)cpu->avr.pc);
}
