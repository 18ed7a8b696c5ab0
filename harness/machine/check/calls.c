/* The calls in progress. They are kept apart from the stack, which a bug may have overwritten. */
#include "machine/check/internal.h"

/* Going by SP also drops the calls that a longjmp left. */
static void drop_calls_below(checker_state_t *state, unsigned sp) {
  while (state->depth > 0 && state->calls[state->depth].sp <= sp) state->depth--;
}

static void enter(checker_t *checker, uint16_t caller) {
  checker_state_t *state = &checker->state;
  uint16_t sp = checker_sp(checker);
  drop_calls_below(state, sp);
  if (state->depth + 1 < MOST_CALLS)
    state->calls[++state->depth] = (call_t){.caller = caller, .sp = sp};
  for (unsigned i = 0; i < 2; i++)
    if (sp - i < RAM_END) shadow_set(checker, sp - i, (tag_t){0});
}

void checker_interrupt(checker_t *checker, uint16_t pc) { enter(checker, pc | PROBE_INTERRUPTED); }

void calls_jump(checker_t *checker, const instruction_t *instruction) {
  bool is_indirect = instruction->operation == OP_IJMP || instruction->operation == OP_ICALL;
  if (is_indirect && checker->is_alert) unset_check_address(checker, REGISTER_Z);
  if (checker_note(checker)->flags & NOTE_TAIL_CALL)
    checker->state.calls[checker->state.depth].tail_caller = (uint16_t)(2 * checker->word);
}

void calls_call(checker_t *checker, const instruction_t *instruction) {
  calls_jump(checker, instruction);
  if (instruction->operation == OP_CALL && instruction->target == checker->word + 1)
    unset_mark(checker, checker_sp(checker) - 1U, 2); /* `rcall .` only makes room. */
  else
    enter(checker, (uint16_t)(2 * checker->word));
}

void calls_return(checker_t *checker, const instruction_t *instruction) {
  (void)instruction;
  unsigned allocator_sp = checker->state.heap.call.sp;
  if (allocator_sp && checker_sp(checker) >= allocator_sp) heap_leave(checker);
  drop_calls_below(&checker->state, checker_sp(checker) + 2U);
}

static void begin_frame(checker_t *checker, uint16_t frame_pointer) {
  checker_state_t *state = &checker->state;
  state->calls[state->depth].frame_pointer = frame_pointer;
  shadow_set(checker, REGISTER_Y + 1,
             (tag_t){.origin = FROM_FRAME, .index = state->depth & 0xFFFU});
}

void calls_read_sp(checker_t *checker) { begin_frame(checker, checker_sp(checker)); }

/* A prologue writes Y to SP, the high byte first. */
void calls_write_sp(checker_t *checker, const instruction_t *instruction) {
  checker_state_t *state = &checker->state;
  unsigned y = checker_pair(checker, REGISTER_Y);
  if (instruction->k == SPH) {
    state->sp_before_write = checker_sp(checker);
  } else if (instruction->d == REGISTER_Y && y < state->sp_before_write) {
    unset_mark(checker, y + 1, state->sp_before_write - y);
    begin_frame(checker, (uint16_t)y);
  }
}

probe_callers_t calls_list(const checker_t *checker) {
  probe_callers_t callers = {0};
  const call_t *calls = checker->state.calls;
  size_t count = 0;
  for (const call_t *call = &calls[checker->state.depth]; call > calls; call--) {
    if (call->tail_caller && count < PROBE_MOST_CALLERS) callers.pcs[count++] = call->tail_caller;
    if (count == PROBE_MOST_CALLERS) break;
    callers.pcs[count++] = call->caller;
  }
  return callers;
}

extent_t calls_local_in(const checker_t *checker, unsigned depth, unsigned address) {
  const checker_state_t *state = &checker->state;
  if (depth > state->depth || depth + 1 >= MOST_CALLS || !state->calls[depth].frame_pointer)
    return (extent_t){0};
  unsigned pc = depth == state->depth ? 2 * checker->word : state->calls[depth + 1].caller & ~1U;
  return layout_local_at(checker->layout, (uint16_t)pc, state->calls[depth].frame_pointer, address);
}

extent_t calls_local_at(const checker_t *checker, unsigned address) {
  unsigned depth = checker->state.depth;
  while (depth > 0 && checker->state.calls[depth].sp < address) depth--;
  return calls_local_in(checker, depth, address);
}
