#include "game/explore/hang.h"

#include "game/jig/silence.h"

enum { TAP_TURNS = 2 };
_Static_assert((int)TURN_MS == SILENCE_TURN_MS, "a turn of the search is one of the check");

static size_t block_of(const walker_t *walker) {
  return jig_pc(walker->jig) / HANG_BLOCK_BYTES % HANG_BLOCKS;
}

bool hang_check_next(hang_check_t *check, const walker_t *walker, uint8_t *buttons) {
  check->samples[block_of(walker)]++;
  bool goes_on = silence_buttons_at(check->turns++, buttons);
  *buttons &= walker->plan->buttons;
  return goes_on;
}

bool hangs_add(hangs_t *hangs, const hang_check_t *check, uint64_t *signature) {
  *signature = 0;
  for (size_t block = 0; block < HANG_BLOCKS; block++)
    if (check->samples[block] > check->samples[*signature]) *signature = block;
  bool is_new = !hangs->is_hung[*signature];
  for (size_t block = 0; block < HANG_BLOCKS; block++)
    hangs->is_hung[block] |= check->samples[block] > 0;
  return is_new;
}

bool hang_is_intended(jig_t *jig) { return silence_is_intended(jig); }

bool hangs_include(const hangs_t *hangs, const walker_t *walker) {
  return hangs->is_hung[block_of(walker)];
}

static bool stays_silent(walker_t *walker, unsigned buttons, unsigned turns) {
  while (turns-- > 0) {
    turn_result_t result = walker_turn(walker, (uint8_t)(buttons & walker->plan->buttons));
    if (result.kind != FINDING_NONE || result.is_dead_end || !walker->position.silence)
      return false;
  }
  return true;
}

bool hang_passes_full_check(walker_t *walker) {
  hang_check_t check = {0};
  for (uint8_t buttons; hang_check_next(&check, walker, &buttons);)
    if (!stays_silent(walker, buttons, 1)) return false;
  return true;
}

bool hang_passes_brief_check(const hangs_t *hangs, walker_t *walker) {
  if (!stays_silent(walker, 0, 2 * TAP_TURNS) || !hangs_include(hangs, walker)) return false;
  for (unsigned button = 0; button < BUTTON_COUNT; button++)
    if (!stays_silent(walker, 1U << button, TAP_TURNS) || !stays_silent(walker, 0, 1)) return false;
  return true;
}
