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
bool observe_wants_after(const probes_t *probes, const instruction_t *instruction);

/* Before the low `bytes` of a value are pushed. */
void observe_push(cpu_t *cpu, uint32_t value, unsigned bytes);

static inline void observe_step(cpu_t *cpu, probe_step_kind_t kind, uint16_t pc, uint64_t cycles) {
  if (!cpu->probes.on_step) return;
  probe_step_t step = {kind, pc, (uint16_t)cpu->avr.pc, cpu_sp(cpu), cycles, watch_waited(cpu)};
  cpu->probes.on_step(cpu->probes.step_context, &step);
}
