#include <stdlib.h>
#include <string.h>

#include "machine/check/internal.h"

checker_t *checker_create(const layout_t *layout, const uint8_t *flash, checked_machine_t machine) {
  checker_t *checker = calloc(1, sizeof *checker);
  if (!checker) return NULL;
  checker->layout = layout;
  checker->flash = flash;
  checker->machine = machine;
  code_take_notes(checker->notes, flash, layout);
  return checker;
}

void checker_destroy(checker_t *checker) { free(checker); }

void checker_start(checker_t *checker) {
  memset(&checker->state, 0, sizeof checker->state);
  for (size_t i = 1; i <= checker->layout->constant_count; i++)
    checker->state.meant_for[i] = checker->layout->constants[i].global;
}

void checker_reset(checker_t *checker) {
  memset(&checker->state, 0, offsetof(checker_state_t, meant_for));
}

/* The byte may be the low half of a pointer, which then points anywhere. */
void checker_poked(checker_t *checker, unsigned address) {
  checker_state_t *state = &checker->state;
  state->unset[address] = 0;
  state->tags[address] = (tag_t){0};
  if (address + 1 < RAM_END) state->tags[address + 1].origin = FROM_NOWHERE;
  if (address < REGISTER_COUNT) state->stray_registers &= ~(1U << address);
}

checker_state_t *checker_save(const checker_t *checker) {
  checker_state_t *state = malloc(sizeof *state);
  if (state) *state = checker->state;
  return state;
}

void checker_restore(checker_t *checker, const checker_state_t *state) {
  checker->is_alert = true;
  if (state) {
    checker->state = *state;
  } else {
    checker_reset(checker);
    checker->state.heap.has_lost_block = true;
  }
}

size_t checker_state_size(void) { return sizeof(checker_state_t); }
