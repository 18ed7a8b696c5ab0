/* Finds the flags that translated code need not compute.
 *
 * A flag is dead if every path overwrites it within LIVENESS_CYCLES, before anything can read it or
 * stop the run. Translated code keeps at least that far from the deadline, so whichever engine runs
 * on will have made every flag right by then. */
#pragma once

#include "machine/cpu/cpu.h"

enum { LIVENESS_CYCLES = 8, ALL_FLAGS = 0xFF };

/* The flags that must be right before the instruction at `word`. */
uint8_t liveness_at(const cpu_t *cpu, unsigned word);

/* The same from those that must be right after it. `is_guarded` is false for an access that shares
 * the guard of an earlier one. */
uint8_t liveness_before(const cpu_t *cpu, unsigned word, uint8_t after, bool is_guarded);
