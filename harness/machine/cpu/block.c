#include "machine/cpu/block.h"

#include <string.h>

#include "machine/cpu/guard.h"

static bool must_interpret(const cpu_t *cpu, unsigned word) {
  return guard_needs_reference(cpu, word) || cpu->program.code[word].operation == OP_RETI;
}

static bool ends_block(const instruction_t *instruction) {
  operation_t operation = instruction->operation;
  return !instruction_falls_through(instruction) || operation == OP_CALL || operation == OP_ICALL;
}

/* ---- Finding the blocks ---- */

/* Nothing begins at word 0, so that the reference engine sees every jump to the reset vector. */
static void begin_block_at(region_t *region, unsigned word) {
  if (word == 0 || region->entries[word] || region->begins_block[word]) return;
  region->begins_block[word] = true;
  region->unvisited[region->unvisited_count++] = (uint16_t)word;
}

static void follow(region_t *region, unsigned word) {
  const program_t *program = &region->cpu->program;
  while (!region->reached[word]) {
    const instruction_t *instruction = &program->code[word];
    unsigned next = program_next(program, word);
    bool interpreted = must_interpret(region->cpu, word);
    region->reached[word] = true;

    if (!interpreted && program_has_target(program, word))
      begin_block_at(region, program_target(program, word));
    if (!instruction_falls_through(instruction)) return;
    if (interpreted || ends_block(instruction) || program->marks[next] & MARK_POLL ||
        region->reached[next] || region->entries[next]) {
      begin_block_at(region, next);
      return;
    }
    word = next;
  }
}

void region_discover(region_t *region, const cpu_t *cpu, const void *const *entries,
                     unsigned word) {
  region->cpu = cpu;
  region->entries = entries;
  region->unvisited_count = region->cursor = 0;
  memset(region->begins_block, 0, sizeof region->begins_block);
  memset(region->reached, 0, sizeof region->reached);
  begin_block_at(region, word);
  while (region->unvisited_count > 0) follow(region, region->unvisited[--region->unvisited_count]);
}

/* ---- Inside a block ---- */

/* Whether translated code may be left just before or after it, when a check fails, a branch is
 * taken or an I/O hook requests an exit. */
static bool may_leave(const cpu_t *cpu, const block_step_t *step) {
  const instruction_t *instruction = step->instruction;
  if (step->interpreted || ends_block(instruction) || instruction_is_conditional(instruction))
    return true;
  switch (instruction->operation) {
  case OP_STORE:
  case OP_SBI:
  case OP_CBI:
    return cpu_write_hook(cpu, instruction->k) || (instruction->k >= SPL && instruction->k <= SREG);
  case OP_BSET: return instruction->bit == FLAG_I;
  case OP_PUSH:
  case OP_POP: return step->run_position == 0;
  case OP_LOAD_INDIRECT:
  case OP_STORE_INDIRECT:
  case OP_LPM: return true;
  default: return false;
  }
}

static void find_live_flags(const cpu_t *cpu, block_t *block) {
  unsigned live = ALL_FLAGS;
  for (unsigned i = block->count; i-- > 0;) {
    block_step_t *step = &block->steps[i];
    unsigned read = instruction_flags_read(step->instruction);
    unsigned written = instruction_flags_written(step->instruction);
    step->live_flags = (uint8_t)live;
    /* Subtracting with carry reads Z only to pass it on. */
    if (written & 1 << FLAG_Z) read &= live | ~(1U << FLAG_Z);
    live = may_leave(cpu, step) ? ALL_FLAGS : (live & ~written) | read;
  }
}

static void find_stack_runs(block_t *block) {
  for (unsigned first = 0, end; first < block->count; first = end) {
    operation_t operation = block->steps[first].instruction->operation;
    for (end = first + 1; end < block->count; end++)
      if (block->steps[end].instruction->operation != operation || block->steps[end].interpreted)
        break;
    for (unsigned i = first; i < end; i++) {
      block->steps[i].run_length = (uint8_t)(end - first);
      block->steps[i].run_position = (uint8_t)(i - first);
    }
  }
}

static block_step_t step_at(const cpu_t *cpu, unsigned word) {
  const program_t *program = &cpu->program;
  const instruction_t *instruction = &program->code[word];
  unsigned next = program_next(program, word);
  return (block_step_t){.instruction = instruction,
                        .word = (uint16_t)word,
                        .next = (uint16_t)next,
                        .target = (uint16_t)program_target(program, word),
                        .taken_cycles = (uint8_t)program_taken_cycles(program, word),
                        .interpreted = must_interpret(cpu, word)};
}

unsigned region_next_start(const region_t *region) {
  const bool *found =
      memchr(region->begins_block + region->cursor, true, FLASH_WORDS - region->cursor);
  return found ? (unsigned)(found - region->begins_block) : 0;
}

bool region_next_block(region_t *region, block_t *block) {
  unsigned word = region_next_start(region);
  if (word == 0) return false;
  region->cursor = word + 1;
  block->polls = region->cpu->program.marks[word] & MARK_POLL;
  block->count = 0;
  block->most_cycles = 2; /* The most that leaving by a skip adds. */

  do {
    block_step_t step = step_at(region->cpu, word);
    block->steps[block->count++] = step;
    block->most_cycles += step.instruction->cycles;
    block->falls_through = !step.interpreted && !ends_block(step.instruction);
    word = step.next;
    if (block->falls_through && block->count == BLOCK_MOST_STEPS && !region->entries[word])
      region->begins_block[word] = true;
  } while (block->falls_through && !region->begins_block[word] && !region->entries[word]);

  find_stack_runs(block);
  find_live_flags(region->cpu, block);
  return true;
}
