/* Follows avr-libc's malloc, realloc and free from outside, and checks the pointers that they give.
 * A freed block keeps its slot for as long as possible, so that its old pointers stay known. */
#include "machine/check/internal.h"

enum { FIRST_ARGUMENT = 24, SECOND_ARGUMENT = 22, RESULT = 24, NO_BLOCK = -1 };

static extent_t extent_of(const heap_block_t *block) {
  return (extent_t){EXTENT_HEAP, SPACE_DATA, block->start, block->size, NULL, NULL};
}

static bool is_live(const heap_block_t *block) { return block->start && !block->freed; }

static fault_t fault_about(fault_kind_t kind, const heap_block_t *block) {
  return (fault_t){kind, .extent = extent_of(block), .allocated = block->allocated,
                   .freed = block->freed};
}

extent_t heap_block_at(const checker_t *checker, unsigned address) {
  const heap_block_t *blocks = checker->state.heap.blocks;
  for (const heap_block_t *block = blocks; block < blocks + MOST_HEAP_BLOCKS && block->start;
       block++)
    if (is_live(block) && address - block->start < block->size) return extent_of(block);
  return (extent_t){0};
}

void heap_check(checker_t *checker, const access_t *access) {
  const heap_block_t *block = &checker->state.heap.blocks[access->tag.index];
  if (access->space == SPACE_FLASH)
    report_access(checker, access, fault_about(FAULT_RAM_AS_FLASH, block));
  else if (block->freed)
    report_access(
        checker, access,
        fault_about(access->is_write ? FAULT_WRITE_AFTER_FREE : FAULT_READ_AFTER_FREE, block));
  else if ((unsigned)access->address - block->start >= block->size)
    report_out_of_bounds(checker, access, fault_about(0, block));
}

/* ---- Freeing ---- */

/* By the pointer's tag or, if it has lost that, by its value. A live block comes first. */
static int block_to_free(const checker_t *checker, unsigned pointer) {
  tag_t tag = checker->state.tags[FIRST_ARGUMENT + 1];
  if (tag.origin == FROM_HEAP) return tag.index;
  int found = NO_BLOCK;
  for (int i = 0; i < MOST_HEAP_BLOCKS; i++) {
    const heap_block_t *block = &checker->state.heap.blocks[i];
    if (block->start == pointer && (found == NO_BLOCK || is_live(block))) found = i;
  }
  return found;
}

/* The live block that the first argument points to, or NO_BLOCK. */
static int check_argument(checker_t *checker) {
  const checker_state_t *state = &checker->state;
  unset_check_address(checker, FIRST_ARGUMENT);
  unsigned pointer = checker_pair(checker, FIRST_ARGUMENT);
  if (pointer == 0) return NO_BLOCK;
  int index = block_to_free(checker, pointer);
  const heap_block_t *block = index == NO_BLOCK ? NULL : &state->heap.blocks[index];
  if (block && block->start == pointer && is_live(block)) return index;
  if (state->heap.has_lost_block && pointer >= checker->machine.static_end) return NO_BLOCK;

  fault_t fault = {FAULT_INVALID_FREE, .extent = report_extent_at(checker, SPACE_DATA, pointer)};
  if (block)
    fault = fault_about(block->start == pointer ? FAULT_DOUBLE_FREE : FAULT_INVALID_FREE, block);
  fault.subject = pointer;
  report_now(checker, fault);
  return NO_BLOCK;
}

/* ---- Allocating ---- */

static int take_slot(checker_state_t *state) {
  heap_t *heap = &state->heap;
  for (int tries = 0; tries < MOST_HEAP_BLOCKS; tries++) {
    int slot = heap->next_slot++ % MOST_HEAP_BLOCKS;
    if (is_live(&heap->blocks[slot])) continue;
    for (tag_t *tag = state->tags; heap->blocks[slot].start && tag < state->tags + RAM_END; tag++)
      if (tag->origin == FROM_HEAP && tag->index == slot) tag->origin = FROM_NOWHERE;
    return slot;
  }
  heap->has_lost_block = true;
  return NO_BLOCK;
}

static void report_full(checker_t *checker) {
  const heap_t *heap = &checker->state.heap;
  fault_t fault = {FAULT_HEAP_FULL, .subject = heap->call.size};
  for (const heap_block_t *block = heap->blocks; block < heap->blocks + MOST_HEAP_BLOCKS; block++) {
    if (!is_live(block) || heap->has_lost_block) continue;
    fault.heap.bytes += block->size;
    fault.heap.blocks++;
  }
  report_now(checker, fault);
}

static void add_block(checker_t *checker, uint16_t start) {
  checker_state_t *state = &checker->state;
  heap_t *heap = &state->heap;
  heap_block_t *old = heap->call.block == NO_BLOCK ? NULL : &heap->blocks[heap->call.block];
  unsigned kept = old ? old->size : heap->call.resizes ? heap->call.size : 0;
  if (kept < heap->call.size) unset_mark(checker, start + kept, heap->call.size - kept);

  bool is_in_place = old && old->start == start;
  if (old && !is_in_place) old->freed = heap->call.caller;
  int slot = is_in_place ? heap->call.block : take_slot(state);
  if (slot == NO_BLOCK) return;
  heap->blocks[slot] = (heap_block_t){start, heap->call.size, heap->call.caller, 0};
  state->tags[RESULT + 1] = (tag_t){.origin = FROM_HEAP, .index = (unsigned)slot & 0xFFF};
}

/* ---- Calls of the allocator ---- */

/* The game's own call, past calloc, `operator new` and the like. */
static uint16_t caller_with_line(const checker_t *checker) {
  probe_callers_t callers = calls_list(checker);
  for (size_t i = 0; i < PROBE_MOST_CALLERS && callers.pcs[i]; i++) {
    const function_copy_t *copy =
        copy_outermost(symbols_copy_at(checker->layout->symbols, callers.pcs[i]));
    if (copy && copy->function->declared.file && !function_is_new_or_delete(copy->function))
      return callers.pcs[i];
  }
  return callers.pcs[0] ? callers.pcs[0] : (uint16_t)(2 * checker->word);
}

void heap_enter(checker_t *checker, routine_t routine) {
  heap_t *heap = &checker->state.heap;
  if (heap->call.sp) return;
  bool is_malloc = routine == ROUTINE_MALLOC;
  int block = is_malloc ? NO_BLOCK : check_argument(checker);
  heap->call = (allocator_call_t){
      .routine = routine,
      .sp = checker_sp(checker),
      .size = checker_pair(checker, is_malloc ? FIRST_ARGUMENT : SECOND_ARGUMENT),
      .caller = caller_with_line(checker),
      .block = (int16_t)block,
      .resizes = !is_malloc && checker_pair(checker, FIRST_ARGUMENT) != 0,
  };
}

void heap_leave(checker_t *checker) {
  checker_state_t *state = &checker->state;
  heap_t *heap = &state->heap;
  heap->call.sp = 0;
  state->tags[RESULT + 1].origin = FROM_NOWHERE;
  state->unset[RESULT] = state->unset[RESULT + 1] = 0;
  if (heap->call.routine == ROUTINE_FREE) {
    if (heap->call.block != NO_BLOCK) heap->blocks[heap->call.block].freed = heap->call.caller;
  } else if (checker_pair(checker, RESULT)) {
    add_block(checker, checker_pair(checker, RESULT));
  } else {
    report_full(checker);
  }
}
