#include "game/physics/body.h"

#include <math.h>

bool body_read(const body_t *body, body_state_t *state) {
  *state = (body_state_t){.is_grounded = true, .is_alive = true};
  if (!body->read(body->context, state)) return false;
  if (!(fabs(state->x) < BODY_FURTHEST && fabs(state->y) < BODY_FURTHEST))
    *state = (body_state_t){.room = state->room};
  return true;
}

bool body_has_moved_on(const body_state_t *before, const body_state_t *after) {
  return before->is_alive && after->is_alive && before->room == after->room &&
         fabs(after->x - before->x) <= BODY_LONGEST_MOVE &&
         fabs(after->y - before->y) <= BODY_LONGEST_MOVE;
}

double body_read_number(jig_t *jig, const object_t *scalar) {
  uint8_t bytes[SCALAR_MOST_BYTES];
  if (!jig_read(jig, scalar->space, scalar->address, bytes, object_size(scalar))) return NAN;
  return object_get_number(scalar, bytes);
}
