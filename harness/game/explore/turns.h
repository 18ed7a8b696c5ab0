/* A path: a sequence of inputs as the search stores it, with one byte for each turn.
 *
 * A turn runs the game to the end of a frame. If no picture comes in TURN_MS it ends there, and is
 * called silent. Its byte holds the buttons, and TURN_SILENT if it was silent. */
#pragma once

#include "game/explore/explore.h"

enum { TURN_MS = 64, TURN_SILENT = 0x80, FRAMES_PER_SILENT_TURN = TURN_MS / EXPLORE_MS_PER_FRAME };

typedef buffer_t turns_t;

static inline uint8_t turns_at(const turns_t *path, size_t turn) {
  return (uint8_t)path->data[turn];
}

static inline uint8_t turns_buttons(const turns_t *path, size_t turn) {
  return turns_at(path, turn) & ALL_BUTTONS;
}

void turns_assign(turns_t *path, const turns_t *other);

/* The first turn after `turn` that holds other buttons, or the path's size. */
size_t turns_hold_end(const turns_t *path, size_t turn);

/* How often a button goes down. */
uint64_t turns_presses(const turns_t *path);

/* What shrinking makes less: the frames, and PRESS_COST more for each press. */
enum { PRESS_COST = 2 };
uint64_t turns_cost(const turns_t *path);

/* Appends keys that replay to the same cycle. False when memory runs out. */
bool turns_to_keys(const turns_t *path, keys_t *keys);
