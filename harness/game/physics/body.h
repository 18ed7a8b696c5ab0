/* A body is what the player steers. This folder knows it only by its position after each frame, and
 * by whatever else the caller can tell. Lengths are in pixels, and times in frames. */
#pragma once

#include "game/jig/jig.h"

enum {
  HOLD_UP = 1 << BUTTON_UP,
  HOLD_DOWN = 1 << BUTTON_DOWN,
  HOLD_LEFT = 1 << BUTTON_LEFT,
  HOLD_RIGHT = 1 << BUTTON_RIGHT,
  HOLD_A = 1 << BUTTON_A,
  HOLD_B = 1 << BUTTON_B,
  HOLD_ACROSS = HOLD_LEFT | HOLD_RIGHT,
  HOLD_ALONG = HOLD_UP | HOLD_DOWN,
};

enum {
  BODY_LONGEST_MOVE = 24,  /* In one frame. Anything further is a respawn or a change of room. */
  BODY_FURTHEST = 1 << 24, /* From the origin. A body beyond that is taken to be out of play. */
  BODY_LARGEST = 128,
};

typedef struct {
  double x, y;
  uint64_t room;
  bool is_grounded; /* True if the body cannot tell. */
  bool is_alive;    /* The same. */
} body_state_t;

typedef struct {
  /* These may look at the game but not run it. False ends the work; the caller knows why. */
  bool (*read)(void *context, body_state_t *state);
  bool (*test_solid)(void *context, int x, int y, bool *is_solid); /* Or NULL. */
  void *context;

  bool has_y, knows_ground;
  bool is_y_up;      /* A greater y is higher on the screen. */
  int width, height; /* 0 for a point. */
  bool is_centred;   /* Otherwise the position is the corner with the least x and y. */
  uint8_t jump;      /* The buttons that jump; 0 to find out. */
  double step;       /* The highest step that it is meant to take at once; negative if unknown. */
} body_t;

/* Calls `read`, and marks a position that is no number, or absurd, as not alive. */
bool body_read(const body_t *body, body_state_t *state);

/* Whether one state follows from the other by movement: not by a death, a respawn or a door. */
bool body_has_moved_on(const body_state_t *before, const body_state_t *after);

/* How far the state is above `level`, which is a y. */
static inline double body_height(const body_t *body, const body_state_t *state, double level) {
  return body->is_y_up ? state->y - level : level - state->y;
}

/* `way` is -1 for left and 1 for right. */
static inline uint8_t hold_towards(int way) { return way < 0 ? HOLD_LEFT : HOLD_RIGHT; }
/* -1, 0 or 1. */
static inline int way_held(uint8_t buttons) {
  return !!(buttons & HOLD_RIGHT) - !!(buttons & HOLD_LEFT);
}

/* The value of a scalar in the game's memory; NaN if it lies outside. */
double body_read_number(jig_t *jig, const object_t *scalar);
