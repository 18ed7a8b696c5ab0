/* The fast engine: a just-in-time translator to host code, which works on simavr's own state. It
 * hands rare cases over to the reference engine, and matches it in every cycle and byte.
 *
 *   program ──▶ blocks ──▶ backend ──▶ code memory
 *              (analysis)  (one for each host)
 */
#pragma once

#include "machine/cpu/cpu.h"

/* NULL if the system refuses executable memory. */
fast_t *fast_create(cpu_t *cpu, const backend_t *backend);
void fast_destroy(fast_t *fast);
/* False for NULL, and once executable memory is refused: the reference runs from then on. */
bool fast_is_running(const fast_t *fast);

/* Drops every translation. */
void fast_flush(fast_t *fast);

/* Call before each run. Flushes if the probes or watches have changed, and returns false if only
 * the reference engine can serve them. */
bool fast_prepare(fast_t *fast);

/* Runs at least one instruction, and returns as soon as the run loop has anything to do. */
void fast_run(fast_t *fast);
