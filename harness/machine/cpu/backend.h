/* The interface between the fast engine and a backend, which emits code for one kind of host. */
#pragma once

#include "machine/cpu/block.h"
#include "machine/cpu/code_memory.h"

/* A jump to a block that had not been emitted yet. */
typedef struct {
  uint8_t *after_jump;
  uint16_t word;
} pending_jump_t;

/* A way into translated code from outside, at the start of a block or in the middle of one. */
typedef struct {
  const void *code;       /* NULL if there is none. */
  uint8_t cycles_needed;  /* More than this many must be left before the deadline. */
  int8_t cycles_pending;  /* Those of the block that the code has yet to count there. */
  uint8_t cycles_to_next; /* Without code: how far it is to a point that has some, or to a jump. */
} resume_point_t;

/* It follows the cpu_t in memory, so translated code reaches it from the same register. */
typedef struct {
  cpu_t *cpu;
  code_memory_t memory;
  /* By word; NULL where no block begins. Any 16-bit address may be looked up. */
  const void *entries[CPU_ADDRESS_SPACE];
  resume_point_t resume_points[FLASH_WORDS];
  /* Each instruction has at most a target and a successor. */
  pending_jump_t pending_jumps[2 * FLASH_WORDS];
  size_t pending_jump_count;

  /* Runs translated code, up to an instruction that it cannot run or to near cpu->deadline, or
   * until an I/O hook requests an exit. */
  void (*enter)(const void *code, int64_t cycles_pending);
  uint64_t backend_data[1288];
} translation_t;

struct backend {
  /* Emits the entry and exit routines into empty code memory, and sets `enter`. */
  void (*emit_runtime)(translation_t *translation);
  /* Serves the probes that are attached, and notes the resume points. `following` is the word at
   * which the next block emitted will begin, or 0. */
  void (*emit_block)(translation_t *translation, const block_t *block, unsigned following);
  /* Patches a pending jump. */
  void (*link)(uint8_t *after_jump, const void *target);
};
