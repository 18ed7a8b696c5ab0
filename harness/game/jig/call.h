/* Calls one of the game's functions from wherever the game stands, as an interrupt would.
 *
 *   the game's stack │ copies that arguments point to │ arguments │ return address │ ◀ SP
 *
 * Interrupts go on, so that a function may wait for one, but their cycles are not counted. */
#pragma once

#include "game/jig/jig.h"
#include "program/symbols/signature.h"

typedef struct {
  const signature_t *signature;
  convention_t convention;
  uint8_t *arguments[MOST_PARAMETERS]; /* The bytes of each, in `values`, for the caller to fill. */
  uint8_t values[RAM_BYTES];
  uint16_t game_sp, sp, lowest_sp;
  /* By address. Before the call it holds the copies, and after it all of data space. */
  uint8_t memory[RAM_END];

  object_t result; /* In `memory`. It has no type for a void function. */
  uint64_t cycles; /* From its first instruction to the end of its RET. */
} call_t;

bool call_prepare(jig_t *jig, const signature_t *signature, call_t *call, problem_t *problem);
/* Makes room on the stack for a copy, whose bytes are zeros in `memory`. */
bool call_reserve(call_t *call, uint32_t size, uint16_t *address, problem_t *problem);

typedef enum {
  CALL_RETURNED,
  CALL_FAILED, /* See jig_failure. */
  CALL_TIMED_OUT,
  CALL_REFUSED, /* See the problem. */
} call_outcome_t;

/* With `keeps_effects`, the call is part of the game's run and its history, and only the registers
 * are put back. Without, the game is left as it was, and only coverage and the checker see the
 * call. Either way, one that fails or times out leaves the game at that point. */
call_outcome_t call_run(jig_t *jig, call_t *call, bool keeps_effects, uint32_t within_ms,
                        problem_t *problem);

/* For a debugger that has set up a call by itself, and is about to run it: clears the register
 * that the compiler takes for zero, and tells the checker. */
void call_begin(jig_t *jig, uint16_t interrupted_pc);
