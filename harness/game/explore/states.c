#include "game/explore/states.h"

#include <stdlib.h>

#include "base/random.h"
#include "game/explore/key_set.h"

enum { MOST_WAITING = 2048, LONGEST_WAIT = 1200 };

typedef struct {
  walker_t *walker;
  key_set_t seen;
  buffer_t callers;
  checkpoint_t waiting[MOST_WAITING]; /* A ring, of states whose successors are yet to be tried. */
  size_t added, taken;
} states_t;

static uint64_t hash_space(jig_t *jig, uint64_t hash, space_t space, uint32_t from, size_t size) {
  uint64_t words[RAM_BYTES / sizeof(uint64_t)];
  jig_read(jig, space, from, words, size);
  for (size_t i = 0; i < size / sizeof *words; i++) hash = random_mix(hash + 1) ^ words[i];
  return hash;
}

static bool is_new(states_t *states) {
  enum { REGISTERS = 32 };
  walker_t *walker = states->walker;
  const explore_hooks_t *hooks = &walker->plan->hooks;
  if (hooks->save && !walker->has_ended)
    walker_check_hook(walker, hooks->save(hooks->context, &states->callers));
  uint64_t hash = random_hash(jig_pc(walker->jig), states->callers.data, states->callers.size);
  hash = hash_space(walker->jig, hash, SPACE_DATA, 0, REGISTERS);
  hash = hash_space(walker->jig, hash, SPACE_DATA, RAM_START, RAM_BYTES);
  bool is_added =
      key_set_add(&states->seen, hash_space(walker->jig, hash, SPACE_EEPROM, 0, EEPROM_BYTES));
  return walker_check_memory(walker, !states->seen.failed) && is_added;
}

/* Whether the game, left alone, comes back to a state that it has been in. */
static bool has_no_clock(states_t *states) {
  bool repeats = false;
  for (int turn = 0; turn < LONGEST_WAIT && !repeats && !states->walker->has_ended; turn++) {
    if (walker_turn(states->walker, 0).kind != FINDING_NONE) break;
    repeats = !is_new(states);
  }
  key_set_free(&states->seen);
  return repeats;
}

/* A silence may be a delay that a timer of the chip will end, and those are in no state. */
static states_verdict_t expand(states_t *states, const checkpoint_t *from) {
  walker_t *walker = states->walker;
  for (unsigned buttons = 0; buttons <= ALL_BUTTONS; buttons++) {
    if (buttons & ~walker->plan->buttons) continue;
    walker_restore(walker, from);
    turn_result_t result = walker_turn(walker, (uint8_t)buttons);
    if (result.kind == FINDING_GOAL) return STATES_REACH_GOAL;
    if (result.kind != FINDING_NONE || result.is_dead_end || walker->position.silence)
      return STATES_TOO_MANY;
    if (!is_new(states)) continue;
    if (states->added - states->taken == MOST_WAITING) return STATES_TOO_MANY;
    walker_save(walker, &states->waiting[states->added++ % MOST_WAITING]);
  }
  return STATES_RAN_OUT;
}

states_verdict_t states_exhaust(walker_t *walker, uint64_t effort, uint64_t *count) {
  states_t *states = calloc(1, sizeof *states);
  if (!states) return walker_check_memory(walker, false), STATES_TOO_MANY;
  states->walker = walker;
  uint64_t last_frame = walker->tally->frames + effort;
  checkpoint_t here = {0};
  walker_save(walker, &here);
  states_verdict_t verdict = has_no_clock(states) ? expand(states, &here) : STATES_TOO_MANY;
  for (; verdict == STATES_RAN_OUT && states->taken < states->added; states->taken++)
    verdict = walker->tally->frames < last_frame
                  ? expand(states, &states->waiting[states->taken % MOST_WAITING])
                  : STATES_TOO_MANY;
  *count = states->seen.count;

  walker_restore(walker, &here);
  checkpoint_free(&here);
  for (size_t i = 0; i < MOST_WAITING; i++) checkpoint_free(&states->waiting[i]);
  key_set_free(&states->seen);
  buffer_free(&states->callers);
  free(states);
  return walker->has_ended ? STATES_TOO_MANY : verdict;
}
