#include "machine/cpu/block.h"

#include <string.h>

#include "machine/cpu/guard.h"
#include "machine/cpu/observe.h"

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
    if (interpreted || ends_block(instruction) ||
        program->marks[next] & (MARK_POLL | MARK_SPI_WAIT) || region->reached[next] ||
        region->entries[next]) {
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

static void share_stack_guard(const cpu_t *cpu, block_t *block, unsigned first) {
  block_step_t *leader = &block->steps[first];
  operation_t operation = leader->instruction->operation;
  int count = 1;
  for (block_step_t *step = leader + 1; step < block->steps + block->count; step++) {
    if (step->instruction->operation != operation || step->interpreted ||
        observe_ends_step(cpu, step[-1].word, step->word))
      break;
    step->shares_guard = (uint8_t)count++;
  }
  leader->reach.lowest = (int8_t)(operation == OP_PUSH ? 1 - count : 1);
  leader->reach.highest = (int8_t)(operation == OP_PUSH ? 0 : count);
}

static bool uses_pointer(const block_step_t *step) {
  operation_t operation = step->instruction->operation;
  return (operation == OP_LOAD_INDIRECT || operation == OP_STORE_INDIRECT) && !step->interpreted;
}

static void share_pointer_guard(const cpu_t *cpu, block_t *block, unsigned first) {
  block_step_t *leader = &block->steps[first];
  unsigned pointer = leader->instruction->r;
  int moved = 0;
  leader->reach.lowest = INT8_MAX;
  leader->reach.highest = INT8_MIN;
  for (block_step_t *step = leader; step < block->steps + block->count; step++) {
    const instruction_t *instruction = step->instruction;
    bool joins = uses_pointer(step) && instruction->r == pointer;
    if (joins && step > leader && guard_is_per_address(cpu, instruction)) return;
    if (joins) {
      int8_t offset = (int8_t)(moved + instruction_displacement(instruction));
      if (offset < leader->reach.lowest) leader->reach.lowest = offset;
      if (offset > leader->reach.highest) leader->reach.highest = offset;
      step->shares_guard = (uint8_t)(step - leader);
      moved += instruction->step;
    }
    if (!(joins && instruction->step) && instruction_registers_written(instruction) & 3U << pointer)
      return;
  }
}

static void share_guards(const cpu_t *cpu, block_t *block) {
  for (unsigned i = 0; i < block->count; i++) {
    const block_step_t *step = &block->steps[i];
    operation_t operation = step->instruction->operation;
    if (step->shares_guard) continue;
    if (operation == OP_PUSH || operation == OP_POP) share_stack_guard(cpu, block, i);
    if (uses_pointer(step)) share_pointer_guard(cpu, block, i);
  }
}

static void find_live_flags(const cpu_t *cpu, block_t *block) {
  const block_step_t *last = &block->steps[block->count - 1];
  uint8_t live = block->falls_through ? liveness_at(cpu, last->next) : 0;
  for (unsigned i = block->count; i-- > 0;) {
    block_step_t *step = &block->steps[i];
    step->live_after = live;
    if (!step->interpreted && program_has_target(&cpu->program, step->word))
      step->live_at_target = liveness_at(cpu, step->target);
    live = liveness_before(cpu, step->word, live | step->live_at_target, !step->shares_guard);
    step->live_before = live;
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

/* The most that running it can take. */
static unsigned cycles_of(const block_step_t *step) {
  if (step->interpreted) return 0;
  return step->instruction->cycles +
         (instruction_is_conditional(step->instruction) ? step->taken_cycles : 0U);
}

/* Returns the word after the last step. */
static unsigned add_steps(const region_t *region, block_t *block, unsigned word) {
  enum {
    LONGEST_INSTRUCTION = 4,
    LAST_START = BLOCK_MARGIN_CYCLES - LIVENESS_CYCLES - LONGEST_INSTRUCTION
  };
  bool past_first_exit = false;
  unsigned later_cycles = 0;
  do {
    block_step_t step = step_at(region->cpu, word);
    block->steps[block->count++] = step;
    if (past_first_exit)
      later_cycles += step.instruction->cycles;
    else
      block->first_exit_cycles += cycles_of(&step);
    past_first_exit |= instruction_is_conditional(step.instruction);
    block->falls_through = !step.interpreted && !ends_block(step.instruction);
    word = step.next;
  } while (block->falls_through && !region->begins_block[word] && !region->entries[word] &&
           block->count < BLOCK_MOST_STEPS && later_cycles <= LAST_START &&
           (past_first_exit || block->first_exit_cycles < BLOCK_MARGIN_CYCLES));
  return word;
}

bool region_next_block(region_t *region, block_t *block) {
  unsigned word = region_next_start(region);
  if (word == 0) return false;
  region->cursor = word + 1;
  block->polls = region->cpu->program.marks[word] & MARK_POLL && !region->cpu->watches.clock;
  block->count = block->first_exit_cycles = 0;
  word = add_steps(region, block, word);
  if (block->falls_through && !region->entries[word]) region->begins_block[word] = true;

  share_guards(region->cpu, block);
  find_live_flags(region->cpu, block);
  return true;
}
