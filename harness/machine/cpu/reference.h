/* The reference engine: simavr interprets one instruction at a time. Checks before and after each
 * find faults, feed the probes and correct what simavr gets wrong. */
#pragma once

#include "machine/cpu/watch.h"

void reference_step(cpu_t *cpu);

/* Enters the handler of the pending interrupt with the highest priority. */
void reference_interrupt(cpu_t *cpu);

static inline void reference_report_step(cpu_t *cpu, probe_step_kind_t kind, uint16_t pc,
                                         uint64_t cycles) {
  if (!cpu->probes.on_step) return;
  probe_step_t step = {kind, pc, (uint16_t)cpu->avr.pc, cpu_sp(cpu), cycles, watch_waited(cpu)};
  cpu->probes.on_step(cpu->probes.step_context, &step);
}
