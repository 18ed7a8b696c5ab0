#include "game/explore/path.h"

void path_add(path_t *path, uint8_t turn, size_t times) {
  while (times-- > 0) buffer_append(path, &turn, 1);
}

void path_assign(path_t *path, const path_t *other) {
  path->size = 0;
  buffer_append(path, other->data, other->size);
}

size_t path_hold_end(const path_t *path, size_t turn) {
  size_t end = turn + 1;
  while (end < path->size && path_buttons(path, end) == path_buttons(path, turn)) end++;
  return end;
}

uint64_t path_cost(const path_t *path) {
  uint64_t frames = 0;
  for (size_t turn = 0; turn < path->size; turn++)
    frames += path_turn(path, turn) & TURN_SILENT ? FRAMES_PER_SILENT_TURN : 1;
  return frames + PRESS_COST * path_presses(path);
}

uint64_t path_presses(const path_t *path) {
  uint64_t presses = 0;
  unsigned before = 0;
  for (size_t turn = 0; turn < path->size; before = path_buttons(path, turn++))
    presses += (unsigned)__builtin_popcount(path_buttons(path, turn) & ~before);
  return presses;
}

/* A short silence that ends in a picture, under the same buttons, is just a slow frame. */
bool path_to_keys(const path_t *path, keys_t *keys) {
  enum { SLOWEST_FRAME_MS = 2000 };
  for (size_t turn = 0, end; turn < path->size; turn = end) {
    uint8_t buttons = path_buttons(path, turn);
    for (end = turn; end < path->size && path_turn(path, end) == (buttons | TURN_SILENT);) end++;
    keys_step_t step = {(uint32_t)(end - turn) * TURN_MS, KEYS_MS, buttons};
    if (end < path->size && path_turn(path, end) == buttons && step.length <= SLOWEST_FRAME_MS) {
      step = (keys_step_t){1, KEYS_FRAMES, buttons};
      end++;
    }
    if (!keys_append(keys, step)) return false;
  }
  return !path->failed;
}
