#include "game/explore/turns.h"

void turns_assign(turns_t *path, const turns_t *other) {
  path->size = 0;
  buffer_append(path, other->data, other->size);
}

size_t turns_hold_end(const turns_t *path, size_t turn) {
  size_t end = turn + 1;
  while (end < path->size && turns_buttons(path, end) == turns_buttons(path, turn)) end++;
  return end;
}

uint64_t turns_cost(const turns_t *path) {
  uint64_t frames = 0;
  for (size_t turn = 0; turn < path->size; turn++)
    frames += turns_at(path, turn) & TURN_SILENT ? FRAMES_PER_SILENT_TURN : 1;
  return frames + PRESS_COST * turns_presses(path);
}

uint64_t turns_presses(const turns_t *path) {
  uint64_t presses = 0;
  unsigned before = 0;
  for (size_t turn = 0; turn < path->size; before = turns_buttons(path, turn++))
    presses += (unsigned)__builtin_popcount(turns_buttons(path, turn) & ~before);
  return presses;
}

/* A short silence that ends in a picture, under the same buttons, is just a slow frame. */
bool turns_to_keys(const turns_t *path, keys_t *keys) {
  enum { SLOWEST_FRAME_MS = 2000 };
  for (size_t turn = 0, end; turn < path->size; turn = end) {
    uint8_t buttons = turns_buttons(path, turn);
    for (end = turn; end < path->size && turns_at(path, end) == (buttons | TURN_SILENT);) end++;
    keys_step_t step = {(uint32_t)(end - turn) * TURN_MS, KEYS_MS, buttons};
    if (end < path->size && turns_at(path, end) == buttons && step.length <= SLOWEST_FRAME_MS) {
      step = (keys_step_t){1, KEYS_FRAMES, buttons};
      end++;
    }
    if (!keys_append(keys, step)) return false;
  }
  return !path->failed;
}
