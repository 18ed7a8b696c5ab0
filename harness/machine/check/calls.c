/* The calls in progress. They are kept apart from the stack, which a bug may have overwritten. */
#include "machine/check/internal.h"

/* Going by SP also drops the calls that a longjmp left. */
static void drop_calls_below(checker_state_t *state, unsigned sp) {
  while (state->depth > 0 && state->calls[state->depth].sp <= sp) state->depth--;
}

void calls_enter(checker_t *checker, uint16_t caller) {
  checker_state_t *state = &checker->state;
  uint16_t sp = checker_sp(checker);
  drop_calls_below(state, sp);
  if (state->depth + 1 < MOST_CALLS) state->calls[++state->depth] = (call_t){caller, sp, 0};
}

void calls_leave(checker_t *checker) {
  drop_calls_below(&checker->state, checker_sp(checker) + 2U);
}

void checker_interrupt(checker_t *checker, uint16_t pc) {
  calls_enter(checker, pc | PROBE_INTERRUPTED);
  for (unsigned i = 0, sp = checker_sp(checker); i < 2; i++)
    if (sp - i < RAM_END) checker->state.unset[sp - i] = 0;
}

probe_callers_t calls_list(const checker_t *checker) {
  probe_callers_t callers = {0};
  for (unsigned i = 0; i < PROBE_MOST_CALLERS && i < checker->state.depth; i++)
    callers.pcs[i] = checker->state.calls[checker->state.depth - i].caller;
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
