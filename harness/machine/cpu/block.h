/* Splits the program into blocks for translation, in the same way for every host. It also finds
 * what must be interpreted, which accesses can share a guard, and which flags are live.
 *
 * A block runs on through branches that are not taken. It is entered only if its first exit lies
 * more than BLOCK_MARGIN_CYCLES before the deadline, which leaves time for the rest of it. */
#pragma once

#include "machine/cpu/liveness.h"

enum {
  BLOCK_MOST_STEPS = 24,
  BLOCK_MARGIN_CYCLES = 20, /* For what follows the first exit, and then LIVENESS_CYCLES. */
};

/* One instruction of a block. Addresses are in words. */
typedef struct {
  const instruction_t *instruction;
  uint16_t word, next;
  uint16_t target;      /* Of a jump, call, branch or skip. */
  uint8_t taken_cycles; /* Added when a branch or skip is taken. */
  /* The flags that must be right before it, at `next`, and at `target`. */
  uint8_t live_before, live_after, live_at_target;

  /* Pushes or pops in a row share the guard of the first, and so do loads and stores through one
   * pointer. `shares_guard` counts the steps back to it. Its `reach` covers them all: the offsets
   * from the pointer or from SP, as it is then, of the lowest byte and the highest. */
  uint8_t shares_guard;
  struct {
    int8_t lowest, highest;
  } reach;
  bool interpreted; /* It ends the block. */
} block_step_t;

typedef struct {
  block_step_t steps[BLOCK_MOST_STEPS];
  unsigned count;
  unsigned first_exit_cycles; /* To the end of the first branch, taken, or else of the block. */
  bool polls;                 /* Its first instruction is marked as a poll. */
  bool falls_through;         /* Into the block at the last step's `next`. */
} block_t;

/* All the code that direct jumps reach from one place, less what is already translated. */
typedef struct {
  const cpu_t *cpu;
  const void *const *entries; /* By word; NULL where no block begins. */
  bool begins_block[FLASH_WORDS], reached[FLASH_WORDS];
  uint16_t unvisited[FLASH_WORDS];
  unsigned unvisited_count, cursor;
} region_t;

void region_discover(region_t *region, const cpu_t *cpu, const void *const *entries, unsigned word);

/* Gives the region's blocks in order of address, and then false. */
bool region_next_block(region_t *region, block_t *block);

/* The word at which the next of them begins, or 0. */
unsigned region_next_start(const region_t *region);
