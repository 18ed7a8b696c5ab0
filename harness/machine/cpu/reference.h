/* The reference engine: simavr interprets one instruction at a time. Checks before and after each
 * find faults, and correct what simavr gets wrong. */
#pragma once

#include "machine/cpu/cpu.h"

/* Runs the next instruction, unless it is at a breakpoint, and feeds the probes. */
void reference_step(cpu_t *cpu);
/* Only runs it, for another engine that has seen to polls and probes. */
void reference_execute(cpu_t *cpu);

/* Enters the handler of the pending interrupt with the highest priority. */
void reference_interrupt(cpu_t *cpu);
