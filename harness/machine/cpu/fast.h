/* The fast engine: runs the program as host code, on simavr's own state, and hands anything
 * unusual to the reference engine. Every cycle and byte comes out as it would there.
 *
 *   program ──▶ blocks ──▶ backend ──▶ code memory
 *              (analysis)  (one for each host)
 */
#pragma once

#include "machine/cpu/cpu.h"

/* NULL if the system refuses executable memory. */
fast_t *fast_create(cpu_t *cpu, const backend_t *backend);
void fast_destroy(fast_t *fast);
/* False for NULL, and once the system has begun to refuse: the reference runs from then on. */
bool fast_is_running(const fast_t *fast);

/* Drops every translation. */
void fast_flush(fast_t *fast);

/* Readies it for the attached probes and watches. False if only the reference can serve them. */
bool fast_prepare(fast_t *fast);

/* Runs at least one instruction, and returns as soon as the run loop has anything to do. */
void fast_run(fast_t *fast);
