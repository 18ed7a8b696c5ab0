/* The checker: sees every instruction before it runs, and keeps the calls that are in progress. */
#pragma once

#include "machine/probe/probe.h"
#include "program/isa/instruction.h"

/* Called before each instruction that runs, while registers and RAM still hold what it will read.
 * The iterations of a wait loop that are skipped need no calls. Either may log a fault, so the
 * CPU's PC and cycle count must be those at which the instruction starts. */
void checker_step(checker_t *checker, const instruction_t *instruction, unsigned word);
/* Called before an interrupt pushes its return address, which is `pc`. */
void checker_interrupt(checker_t *checker, uint16_t pc);
