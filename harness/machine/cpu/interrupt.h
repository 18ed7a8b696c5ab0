/* Taking an interrupt. Between these two calls, an engine pushes the return address. */
#pragma once

#include "machine/cpu/observe.h"

enum { INTERRUPT_ENTRY_CYCLES = 4 };

/* Acknowledges the pending interrupt with the highest priority, and returns it. */
static inline vector_t interrupt_accept(cpu_t *cpu, const waiting_cpu_state_t *now) {
  vector_t vector = (vector_t)__builtin_ctzll(cpu->state.requests);
  observe_finish_step(cpu);
  waiting_interrupt(&cpu->state.waiting, now);
  cpu->callbacks->acknowledge(cpu->board, vector);
  if (cpu->probes.checker) checker_interrupt(cpu->probes.checker, now->pc);
  if (cpu->probes.on_write) observe_push(cpu, now->pc / 2, RETURN_ADDRESS_BYTES);
  return vector;
}

static inline void interrupt_enter(cpu_t *cpu, vector_t vector, uint16_t interrupted_pc) {
  cpu->avr.sreg[FLAG_I] = 0;
  cpu->avr.pc = 2U * VECTOR_WORDS * vector;
  cpu->avr.cycle += INTERRUPT_ENTRY_CYCLES;
  observe_step(cpu, STEP_INTERRUPT, interrupted_pc);
}
