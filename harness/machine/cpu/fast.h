/* The fast engine: a just-in-time translator to host code, which works on simavr's own state. It
 * leaves rare cases, and the last cycles before each event, to the portable engine.
 *
 *   program ──▶ blocks ──▶ backend ──▶ code memory
 *              (analysis)  (one for each host)
 */
#pragma once

#include "machine/cpu/cpu.h"

/* It lives in that many zeroed bytes at cpu->fast_memory. NULL if the system refuses executable
 * memory. */
size_t fast_size(void);
fast_t *fast_create(cpu_t *cpu, const backend_t *backend);
void fast_destroy(fast_t *fast);
/* False for NULL, and once executable memory is refused: the reference runs from then on. */
bool fast_is_running(const fast_t *fast);

/* Drops every translation. */
void fast_flush(fast_t *fast);

/* Call before each run. Flushes if other kinds of probe are attached than before, and returns
 * false if translated code cannot serve them. */
bool fast_prepare(fast_t *fast);

/* Runs at least one instruction, and returns as soon as the run loop has anything to do.
 * guard_may_start must hold. */
void fast_run(fast_t *fast);
