/* The fast engine: runs the program as host code, on simavr's own state, and hands anything
 * unusual to the reference engine. Every cycle and byte comes out as it would there.
 *
 *   program ──▶ blocks ──▶ backend ──▶ code memory
 *              (analysis)  (one for each host)
 */
#pragma once

#include "machine/cpu/cpu.h"

/* NULL on a host with no backend, or one that refuses executable memory. */
fast_t *fast_create(cpu_t *cpu);
void fast_destroy(fast_t *fast);

/* Drops every translation. */
void fast_forget(fast_t *fast);

/* Readies it for the attached probes and watches. False if only the reference can serve them. */
bool fast_prepare(fast_t *fast);

/* Runs at least one instruction, and returns as soon as the run loop has anything to do. */
void fast_run(fast_t *fast);
