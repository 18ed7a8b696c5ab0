/* The portable engine: an interpreter in plain C, which decodes each instruction once. It serves
 * every probe, runs on any host, and matches the reference engine in every cycle and byte. It also
 * runs what translated code cannot, such as the last few instructions before an event. */
#pragma once

#include "machine/cpu/cpu.h"

/* NULL when memory runs out. Flush it before it first runs. */
portable_t *portable_create(void);
void portable_destroy(portable_t *portable);

/* Forgets every decoded instruction. */
void portable_flush(portable_t *portable);
/* Call before each run. Flushes if other kinds of probe are attached than before. */
void portable_prepare(cpu_t *cpu);

/* Runs at least one instruction, unless it is at a breakpoint. Stops at the first boundary at or
 * past `until`, or when the run loop has anything to do. guard_may_start must hold. */
void portable_run(cpu_t *cpu, uint64_t until);

/* Enters the handler of the pending interrupt with the highest priority. */
void portable_interrupt(cpu_t *cpu);
