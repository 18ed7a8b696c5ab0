/* Splits the program into blocks for translation, in the same way for every host. It also finds
 * the instructions that the reference engine must interpret, and which flags are live.
 *
 * A block is entered only at its start, and only if it will end before the next event. It runs
 * on through branches that are not taken. At each of its exits, the machine's state is exact. */
#pragma once

#include "machine/cpu/cpu.h"

enum { BLOCK_MOST_STEPS = 32, ALL_FLAGS = 0xFF };

/* One instruction of a block. Addresses are in words. */
typedef struct {
  const instruction_t *instruction;
  uint16_t word, next;
  uint16_t target;      /* Of a jump, call, branch or skip. */
  uint8_t taken_cycles; /* Added when a branch or skip is taken. */
  uint8_t live_flags;   /* Those that may be read before they are next written. */
  /* Pushes or pops in a row share one check of SP: how many there are, and which this is. */
  uint8_t run_length, run_position;
  bool interpreted; /* By the reference engine. It ends the block. */
} block_step_t;

typedef struct {
  block_step_t steps[BLOCK_MOST_STEPS];
  unsigned count;
  unsigned most_cycles;
  bool polls;         /* Its first instruction is marked as a poll. */
  bool falls_through; /* Into the block at the last step's `next`. */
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
