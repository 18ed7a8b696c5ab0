/* Finds where inlined copies are really entered. DWARF names a copy's first instruction, but the
 * optimiser moves the loading of constants out of loops, so that one may run only once, long
 * before. So the entry is taken to be where the code around the copy first reaches its work: an
 * instruction that does more than compute in registers or jump. */

#include "program/dwarf/reader.h"
#include "program/isa/instruction.h"

enum { MOST_ENTRIES = 8, MOST_VISITS = 1 << 24 };

typedef struct {
  instruction_t instruction;
  uint16_t first_source, last_source; /* Words that jump or skip here; 0 for none. */
  uint32_t visitor;                   /* The last copy whose search came by, from 1. */
} word_t;

typedef struct {
  const symbols_t *symbols;
  word_t words[FLASH_WORDS];
  uint16_t queue[FLASH_WORDS];
  size_t visits;
} flow_t;

static bool lies_in(const function_copy_t *copy, unsigned word) {
  for (size_t i = 0; i < copy->range_count; i++)
    if (2 * word >= copy->ranges[i].start && 2 * word < copy->ranges[i].end) return true;
  return false;
}

/* Whether it does more than compute in registers or go elsewhere. */
static bool is_work(const instruction_t *instruction) {
  return instruction->operation >= OP_LOAD && instruction->operation != OP_JUMP;
}

/* Where it can go other than to the next instruction, or 0. */
static unsigned other_way(const flow_t *flow, unsigned word) {
  const instruction_t *instruction = &flow->words[word].instruction;
  uint32_t target = 0;
  if (instruction_is_branch(instruction) || instruction->operation == OP_JUMP)
    target = instruction->target;
  if (instruction_is_skip(instruction) && word + 1 < FLASH_WORDS)
    target = word + 1 + flow->words[word + 1].instruction.words;
  return target < FLASH_WORDS ? target : 0;
}

static void note_jumps(flow_t *flow, const uint8_t *flash) {
  for (unsigned word = 0; word < FLASH_WORDS; word++)
    if (symbols_is_code(flow->symbols, 2 * word))
      flow->words[word].instruction = instruction_decode(flash, word);
  for (unsigned word = 1; word < FLASH_WORDS; word++) {
    if (!symbols_is_code(flow->symbols, 2 * word)) continue;
    word_t *target = &flow->words[other_way(flow, word)];
    if (!target->first_source) target->first_source = (uint16_t)word;
    target->last_source = (uint16_t)word;
    word += flow->words[word].instruction.words > 1;
  }
}

static unsigned next_word(const flow_t *flow, unsigned word) {
  const instruction_t *instruction = &flow->words[word].instruction;
  return instruction_falls_through(instruction) ? word + instruction->words : 0;
}

static bool has_exit(const flow_t *flow, const function_copy_t *copy) {
  for (const code_range_t *range = copy->ranges; range < copy->ranges + copy->range_count;
       range++) {
    for (unsigned word = range->start / 2U; word < range->end / 2U;
         word += flow->words[word].instruction.words) {
      unsigned next = next_word(flow, word), other = other_way(flow, word);
      if ((next && !lies_in(copy, next)) || (other && !lies_in(copy, other))) return true;
    }
  }
  return false;
}

/* Whether only a loop of the copy's own jumps here. If the copy is never left, the loop is its
 * caller's, whose jump back the optimiser moved inside. */
static bool is_own_loop(const flow_t *flow, const function_copy_t *copy, const word_t *head) {
  return lies_in(copy, head->first_source) && lies_in(copy, head->last_source) &&
         has_exit(flow, copy);
}

/* Steps back from the first work over the preparation that always runs with it. That matters when
 * the work is in a loop, whose preparation DWARF may even give to the caller. */
static unsigned with_preparation(const flow_t *flow, const function_copy_t *copy, unsigned word) {
  for (; word > 2; word--) {
    const word_t *here = &flow->words[word];
    if (here->first_source ? !is_own_loop(flow, copy, here) : !lies_in(copy, word - 1)) break;
    if (here[-1].instruction.operation >= OP_LOAD || here[-2].instruction.words > 1 ||
        !lies_in(copy_outermost(copy), word - 1))
      break;
  }
  return word;
}

/* The lowest word of the copy's work, or 0. */
static unsigned first_work(const flow_t *flow, const function_copy_t *copy) {
  for (size_t i = 0; i < copy->range_count; i++)
    for (unsigned word = copy->ranges[i].start / 2U; word < copy->ranges[i].end / 2U; word++)
      if (is_work(&flow->words[word].instruction)) return word;
  return 0;
}

/* Breadth first from the entry of the function around it, stopping at the copy's work. */
static size_t search(flow_t *flow, const function_copy_t *copy, uint16_t *entries) {
  const function_copy_t *around = copy_outermost(copy);
  uint32_t visitor = (uint32_t)copy->index + 1;
  size_t head = 0, tail = 0, count = 0;
  flow->queue[tail++] = around->entry / 2;
  flow->words[around->entry / 2].visitor = visitor;
  while (head < tail && count < MOST_ENTRIES && flow->visits++ < MOST_VISITS) {
    unsigned word = flow->queue[head++];
    const instruction_t *instruction = &flow->words[word].instruction;
    if (is_work(instruction) && lies_in(copy, word)) {
      entries[count++] = (uint16_t)(2 * with_preparation(flow, copy, word));
      continue;
    }
    unsigned ways[] = {next_word(flow, word), other_way(flow, word)};
    for (size_t i = 0; i < 2; i++) {
      if (!lies_in(around, ways[i]) || flow->words[ways[i]].visitor == visitor) continue;
      flow->words[ways[i]].visitor = visitor;
      flow->queue[tail++] = (uint16_t)ways[i];
    }
  }
  return count;
}

void find_inlined_entries(reader_t *reader, const uint8_t *flash) {
  flow_t *flow = arena_allocate(&reader->scratch, 1, sizeof *flow);
  if (!flow) return;
  flow->symbols = reader->symbols;
  note_jumps(flow, flash);
  function_copy_t *copy;
  for (size_t i = 0; (copy = list_at(&reader->symbols->copies, i)); i++) {
    unsigned work = copy->caller ? first_work(flow, copy) : 0;
    if (!work) continue;
    uint16_t entries[MOST_ENTRIES];
    size_t count = copy->range_count > 1 ? search(flow, copy, entries) : 0;
    /* The search cannot see past a switch's jump table. */
    if (count == 0) entries[count++] = (uint16_t)(2 * with_preparation(flow, copy, work));
    const uint16_t *kept = arena_copy(reader->arena, entries, count * sizeof *entries);
    if (!kept) return;
    copy->entry = entries[0];
    copy->entries = kept;
    copy->entry_count = count;
  }
}
