#include "game/physics/trail.h"

#include <math.h>

void trail_add(trail_t *trail, const body_state_t *state, jig_t *jig) {
  trail_point_t point = {state->x, state->y, jig_buttons(jig), state->is_grounded};
  if (trail->added == 0 || !body_has_moved_on(&trail->now, state)) {
    trail->added = 0;
    uint32_t count = trail->arrival_count;
    if (state->is_alive)
      trail->arrivals[count ? 1 + (count - 1) % (TRAIL_ARRIVALS - 1) : 0] = point;
    trail->arrival_count += state->is_alive;
  }
  trail->points[trail->added++ % TRAIL_FRAMES] = point;
  trail->now = *state;
  trail->cycle = jig_cycle(jig);
}

bool trail_is_at_arrival(const trail_t *trail) {
  enum { NEAR = 2 };
  for (uint32_t i = 0; i < trail->arrival_count && i < TRAIL_ARRIVALS; i++)
    if (fabs(trail->arrivals[i].x - trail->now.x) <= NEAR &&
        fabs(trail->arrivals[i].y - trail->now.y) <= NEAR)
      return true;
  return false;
}
