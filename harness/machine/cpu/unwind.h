/* Finds the calls that led to an instruction, from the code and the stack alone, so that it costs a
 * run nothing and needs no symbols.
 *
 * It follows the function from there to a return, doing only what moves the stack pointer, and
 * reads the address that the return would take. A function that never returns is traced forwards
 * instead, from the target of each call whose return address is on the stack. */
#pragma once

#include "machine/cpu/program.h"
#include "machine/probe/probe.h"

/* `data` is all of data space, as the instruction at `pc` finds it but for the stack pointer. */
probe_callers_t unwind(const program_t *program, const uint8_t *data, uint16_t pc, uint16_t sp);
