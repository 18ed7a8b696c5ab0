/* A snag: pushed diagonally along a wall, the body stands still, though one of the two directions
 * alone would move it, and though the same push slides it along the same wall a little further on.
 * That last part clears games that crouch, aim, climb or never slide. */
#include <math.h>

#include "base/array.h"
#include "game/physics/flaw.h"

enum {
  SUSPECT_FRAMES = 4,
  PATIENT_FRAMES = 90, /* A door may take this long to give way, or a blow to wear off. */
  SLOWEST_FRAMES = 24, /* For a body at rest to move a little. */
  A_LITTLE = 2,
};

#define STILL 0.25

static bool is_one_of(uint8_t buttons, uint8_t axis) {
  return (buttons & axis) && (buttons & axis) != axis;
}

static bool is_still(double x, double y, const trail_point_t *at) {
  return fabs(x - at->x) < STILL && fabs(y - at->y) < STILL;
}

/* Only in the frame in which the stillness has lasted long enough, so that it is tried once. */
bool snag_is_suspected(const trail_t *trail, const body_t *body) {
  const trail_point_t *now = trail_ago(trail, 0);
  uint8_t push = now->buttons;
  if (!body->has_y || !is_one_of(push, HOLD_ACROSS) || !is_one_of(push, HOLD_ALONG) ||
      push & (HOLD_A | HOLD_B))
    return false;
  int still = 0;
  while (still <= SUSPECT_FRAMES && still + 1 < trail_length(trail) &&
         trail_ago(trail, still)->buttons == push &&
         is_still(trail_ago(trail, still + 1)->x, trail_ago(trail, still + 1)->y, now))
    still++;
  return still == SUSPECT_FRAMES;
}

static uint8_t opposite(uint8_t direction) {
  return direction ^ (direction & HOLD_ACROSS ? HOLD_ACROSS : HOLD_ALONG);
}

/* How far the body has gone in a direction. */
static double gone(const experiment_t *experiment, const body_state_t *from, uint8_t direction) {
  if (direction & HOLD_ACROSS) return (experiment->now.x - from->x) * way_held(direction);
  double height = body_height(experiment->body, &experiment->now, from->y);
  return direction == HOLD_UP ? height : -height;
}

/* Whether the buttons take the body that far in the direction, and not aside. A game that steers
 * the body round a corner moves it aside. */
static bool goes_straight(experiment_t *experiment, uint8_t buttons, uint8_t direction,
                          double distance) {
  const body_state_t from = experiment->now;
  uint8_t aside = direction & HOLD_ACROSS ? HOLD_UP : HOLD_LEFT;
  for (int frame = 0; frame < SLOWEST_FRAMES && experiment_step(experiment, buttons); frame++) {
    if (fabs(gone(experiment, &from, aside)) >= STILL) return false;
    if (gone(experiment, &from, direction) >= distance) return true;
  }
  return false;
}

static bool stays_still(experiment_t *experiment, uint8_t buttons, int frames) {
  const trail_point_t at = {.x = experiment->now.x, .y = experiment->now.y};
  while (frames-- > 0)
    if (!experiment_step(experiment, buttons) ||
        !is_still(experiment->now.x, experiment->now.y, &at))
      return false;
  return true;
}

/* Whether `into` steers the body here. It does not if it only crouches, or if gravity holds the
 * body to the wall. */
static bool can_leave_wall(experiment_t *experiment, uint8_t into) {
  const body_state_t wall = experiment->now;
  for (int frame = 0; gone(experiment, &wall, opposite(into)) < A_LITTLE; frame++)
    if (frame == SLOWEST_FRAMES || !experiment_step(experiment, opposite(into))) return false;
  return experiment_settle(experiment) >= 0 && gone(experiment, &wall, opposite(into)) >= 1;
}

/* Moves along the wall, on or back, and there tries the diagonal again. */
static bool slides_nearby(experiment_t *experiment, uint8_t along, uint8_t into) {
  static const int offsets[] = {1, 3, 6, -4, -8};
  for (size_t i = 0; i < COUNT_OF(offsets); i++) {
    uint8_t way = offsets[i] > 0 ? along : opposite(along);
    experiment_restore(experiment, &experiment->start);
    if (!goes_straight(experiment, way, way, fabs((double)offsets[i])) ||
        experiment_settle(experiment) < 0)
      continue;
    const body_state_t from = experiment->now;
    if (goes_straight(experiment, along | into, along, 2 * A_LITTLE) &&
        goes_straight(experiment, along | into, along, A_LITTLE / 2.0) &&
        fabs(gone(experiment, &from, into)) < STILL && can_leave_wall(experiment, into))
      return true;
  }
  return false;
}

static bool is_snagged(experiment_t *experiment, uint8_t along, uint8_t into) {
  experiment_restore(experiment, &experiment->start);
  if (!goes_straight(experiment, along, along, A_LITTLE)) return false;
  experiment_restore(experiment, &experiment->start);
  return stays_still(experiment, along | into, PATIENT_FRAMES) &&
         goes_straight(experiment, along, along, A_LITTLE) &&
         slides_nearby(experiment, along, into);
}

bool snag_confirm(experiment_t *experiment, const trail_t *trail, flaw_t *flaw) {
  const trail_point_t *now = trail_ago(trail, 0);
  uint8_t push = now->buttons, along = push & HOLD_ACROSS;
  if (!is_snagged(experiment, along, push ^ along)) {
    along ^= push;
    if (!is_snagged(experiment, along, push ^ along)) return false;
  }
  *flaw = (flaw_t){FLAW_SNAG, now->x, .y = now->y};
  snprintf(flaw->why, sizeof flaw->why,
           "with %s held the body stands still, though %s alone moves it", keys_label(push).text,
           keys_label(along).text);
  return true;
}
