/* The interface between the fast engine and a backend, which emits code for one kind of host. */
#pragma once

#include "machine/cpu/block.h"
#include "machine/cpu/code_memory.h"

/* Everything that is built into translated code, and can change while the flash stays the same. */
typedef struct {
  bool coverage, novelty;
} translation_options_t;

/* A jump to a block that had not been emitted yet. */
typedef struct {
  uint8_t *after_jump;
  uint16_t word;
} pending_jump_t;

typedef struct {
  cpu_t *cpu;
  translation_options_t options;
  code_memory_t memory;
  const void *entries[FLASH_WORDS]; /* By word; NULL where no block begins. */
  pending_jump_t
      pending_jumps[2 * FLASH_WORDS]; /* Each instruction has at most a target and a successor. */
  size_t pending_jump_count;

  /* Runs translated code from a block's entry, and stops before cpu->deadline. Returns true if the
   * reference engine must run the next instruction, and false if an I/O hook requested the exit. */
  bool (*enter)(const void *entry);
  /* Called before each poll, with the machine's state in memory. May advance the cycle. */
  void (*poll)(cpu_t *cpu);
  const uint8_t *shared[4]; /* The backend's own routines. */
} translation_t;

struct backend {
  /* Emits the entry and exit routines into empty code memory, and sets `enter`. */
  void (*emit_runtime)(translation_t *translation);
  /* `following` is the word at which the next block emitted will begin, or 0. */
  void (*emit_block)(translation_t *translation, const block_t *block, unsigned following);
  /* Patches a pending jump. */
  void (*link)(uint8_t *after_jump, const void *target);
};
