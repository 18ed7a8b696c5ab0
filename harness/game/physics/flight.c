#include "game/physics/flight.h"

#include <math.h>

/* Some bodies crouch first, and some games read the buttons only now and then. */
enum { SLOWEST_TAKE_OFF = 16, LONGEST_HANG = 24 };

static uint8_t buttons_in(flight_plan_t plan, int frame) {
  bool is_down = frame <= plan.press || (frame >= plan.again_from && frame <= plan.again_to);
  bool steers = plan.way && frame >= plan.steer_from && frame <= plan.steer_to;
  return (is_down ? plan.button : 0) | (steers ? hold_towards(plan.way) : 0);
}

static void find_peak(arc_t *arc) {
  for (int frame = 1; frame <= arc->frames; frame++) {
    if (arc->height[frame] < arc->peak - 1e-6 || arc->peak == 0) continue;
    if (!arc->rise_frames) arc->rise_frames = frame;
    arc->hang_frames = frame - arc->rise_frames;
  }
}

void flight_fly(experiment_t *experiment, flight_plan_t plan, arc_t *arc) {
  const body_t *body = experiment->body;
  const body_state_t from = experiment->now, *now = &experiment->now;
  *arc = (arc_t){0};
  for (int frame = 1, changed_at = 0; frame <= LONGEST_FLIGHT && !arc->has_landed; frame++) {
    if (!experiment_step(experiment, buttons_in(plan, frame))) break;
    double height = arc->height[arc->frames = frame] = body_height(body, now, from.y);
    arc->distance[frame] = (now->x - from.x) * (plan.way ? plan.way : 1);
    arc->peak = fmax(arc->peak, height);
    if (!is_level(height, arc->height[changed_at])) changed_at = frame;

    if (arc->peak < LEAST_JUMP) {
      if (frame >= SLOWEST_TAKE_OFF + (arc->peak > 0) * LONGEST_HANG) break;
    } else if (height < LEAST_MOVE || (body->knows_ground && now->is_grounded)) {
      arc->has_landed = true;
    } else if (height < 1 && height >= arc->height[frame - 1]) {
      arc->has_landed = true; /* In the frame before, a fraction of a pixel above where it left. */
      arc->frames--;
    } else if (frame - changed_at >= LONGEST_HANG) {
      arc->frames = changed_at;
      arc->has_landed = height <= arc->peak - 1;
      break;
    }
  }
  find_peak(arc);
}

bool arc_is_whole(const arc_t *arc) { return arc->has_landed && arc->height[arc->frames] < 1; }

bool flight_takes_off(experiment_t *experiment, uint8_t button, int press, uint8_t others) {
  double lowest = 0, level = experiment->now.y;
  for (int frame = 1; frame <= SLOWEST_TAKE_OFF; frame++) {
    if (!experiment_step(experiment, others | (frame <= press ? button : 0))) return false;
    double height = body_height(experiment->body, &experiment->now, level);
    lowest = fmin(lowest, height);
    if (height >= lowest + LEAST_JUMP) return true;
  }
  return false;
}
