#include "game/explore/retry.h"

enum {
  ACROSS = 1 << BUTTON_LEFT | 1 << BUTTON_RIGHT,
  TURNS_BACK = 16,
  LONGEST_BRAKING = 12,
  TURNS_ON = 60,
};

static uint8_t most_held_way(const turns_t *path) {
  enum { RECENT = 64 };
  int lead = 0;
  for (size_t turn = path->size > RECENT ? path->size - RECENT : 0; turn < path->size; turn++)
    lead += (turns_at(path, turn) >> BUTTON_RIGHT & 1) - (turns_at(path, turn) >> BUTTON_LEFT & 1);
  return lead < 0 ? 1U << BUTTON_LEFT : 1U << BUTTON_RIGHT;
}

turn_result_t retry_slower(walker_t *walker) {
  scoped_buffer_t path = {0};
  turns_assign(&path, &walker->path);
  uint8_t way = most_held_way(&path), allowed = walker->plan->buttons;
  walker_restore(walker, &walker->start);
  for (size_t turn = 0; turn + TURNS_BACK < path.size; turn++)
    walker_turn(walker, turns_buttons(&path, turn));
  checkpoint_t before = {0};
  walker_save(walker, &before);

  turn_result_t result = {0};
  for (int braking = 2; braking <= LONGEST_BRAKING && result.kind == FINDING_NONE; braking += 2) {
    walker_restore(walker, &before);
    for (int turn = 0; turn < braking + TURNS_ON && result.kind == FINDING_NONE; turn++)
      result = walker_turn(walker, (uint8_t)((turn < braking ? way ^ ACROSS : way) & allowed));
  }
  checkpoint_free(&before);
  return result;
}
