/* The body's last few frames. It is a plain value, so that it can travel with a checkpoint. */
#pragma once

#include "game/physics/body.h"

enum { TRAIL_FRAMES = 48, TRAIL_ARRIVALS = 4 };

typedef struct {
  double x, y;
  uint8_t buttons; /* Held during the frame that ended here. */
  bool is_grounded;
} trail_point_t;

typedef struct {
  body_state_t now;
  uint64_t cycle; /* At which `now` was read. */
  /* Since the last respawn or change of room. */
  trail_point_t points[TRAIL_FRAMES];
  uint32_t added;
  /* Where the first of those put the body, and the latest others. */
  trail_point_t arrivals[TRAIL_ARRIVALS];
  uint32_t arrival_count;
} trail_t;

/* Start from zeros. */
void trail_add(trail_t *trail, const body_state_t *state, jig_t *jig);

static inline int trail_length(const trail_t *trail) {
  return trail->added < TRAIL_FRAMES ? (int)trail->added : TRAIL_FRAMES;
}

/* 0 is the latest. `frames` must be less than the length. */
static inline const trail_point_t *trail_ago(const trail_t *trail, int frames) {
  return &trail->points[(trail->added - 1 - (uint32_t)frames) % TRAIL_FRAMES];
}

/* Whether the game has put the body here before, and so may be doing it again. */
bool trail_is_at_arrival(const trail_t *trail);
