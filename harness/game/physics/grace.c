/* Measures how late after a ledge, and how early before a landing, a press still jumps. These are
 * also known as coyote time and jump buffering. */
#include <math.h>

#include "game/physics/flight.h"

enum { MOST_GRACE = 30 };

/* ---- Before a landing ---- */

static bool leaves_ground(experiment_t *experiment, const moment_t *spot) {
  for (int frame = 0; frame < REST_FRAMES && experiment_step(experiment, 0); frame++)
    if (body_height(experiment->body, &experiment->now, spot->body.y) >= LEAST_JUMP) return true;
  return false;
}

/* A game that jumps whenever the button is down has no grace, so the press is only a tap. */
double grace_before_landing(experiment_t *experiment, const moment_t *spot, uint8_t button,
                            int tap) {
  arc_t arc;
  experiment_restore(experiment, spot);
  flight_fly(experiment, (flight_plan_t){button, .press = tap}, &arc);
  if (!arc_is_whole(&arc)) return NAN;
  int landing = arc.frames;
  for (int early = 1; early <= MOST_GRACE; early++) {
    int last = landing + 1 - early, first = last - tap + 1;
    if (first <= 2 * tap) break;
    experiment_restore(experiment, spot);
    flight_fly(experiment, (flight_plan_t){button, tap, first, .again_to = last}, &arc);
    if (arc.frames <= landing && !leaves_ground(experiment, spot)) return early - 1;
  }
  return NAN;
}

/* ---- Finding a ledge ---- */

static bool ends_in_ledge(const track_t *track) {
  return track->end == TRACK_DROP && track->frames > 0;
}

/* Tries each way from where the body stands. */
static bool finds_ledge_here(experiment_t *experiment, track_t *ledge) {
  scoped_moment_t here = {0};
  experiment_save(experiment, &here);
  for (int way = 1; way >= -1; way -= 2) {
    experiment_restore(experiment, &here);
    track_run(experiment, way, true, ledge);
    if (ends_in_ledge(ledge)) return true;
  }
  return false;
}

/* Jumps on to whatever ends the track. */
static bool finds_ledge_above(experiment_t *experiment, const track_t *track, uint8_t button,
                              track_t *ledge) {
  enum { LONGEST_STEERING = 40 };
  for (int steering = 8; track->end == TRACK_WALL && steering <= LONGEST_STEERING; steering += 4) {
    arc_t arc;
    track_go(experiment, track, track->frames + REST_FRAMES);
    flight_fly(experiment,
               (flight_plan_t){button, LONGEST_PRESS, .way = track->way, .steer_to = steering},
               &arc);
    if (arc.has_landed && experiment_settle(experiment) >= 0 &&
        !is_level(experiment->now.y, track->start.body.y) && finds_ledge_here(experiment, ledge))
      return true;
  }
  return false;
}

/* ---- After a ledge ---- */

/* Moves on by as little as the body can, and comes to rest. False if it falls. */
static bool inch_on(experiment_t *experiment, const track_t *track) {
  double from = track_place(track, experiment);
  for (int frame = 0; track_place(track, experiment) < from + LEAST_MOVE; frame++)
    if (frame == REST_FRAMES || !experiment_step(experiment, hold_towards(track->way)))
      return false;
  return experiment_settle(experiment) >= 0 && is_level(experiment->now.y, track->start.body.y);
}

/* A fall takes some frames to show in y, so the edge is found as the last place to stand on. */
static double find_edge(experiment_t *experiment, const track_t *track) {
  enum { MOST_INCHES = 64 };
  int frames = track->frames;
  for (int back = 1; frames > 0 && !track_stop_after(experiment, track, frames); back *= 2)
    frames -= back;
  if (frames <= 0) experiment_restore(experiment, &track->start);
  for (int inches = 0; inches < MOST_INCHES; inches++) {
    double edge = track_place(track, experiment);
    if (!inch_on(experiment, track)) return edge;
  }
  return NAN;
}

static bool run_off(experiment_t *experiment, const track_t *track) {
  bool knows_ground = experiment->body->knows_ground;
  double edge = knows_ground ? INFINITY : find_edge(experiment, track);
  experiment_restore(experiment, &track->start);
  for (int frame = 0; frame < LONGEST_RUN && !isnan(edge); frame++) {
    if (!experiment_step(experiment, hold_towards(track->way))) return false;
    if (!experiment->now.is_grounded || track_place(track, experiment) > edge + LEAST_MOVE / 2)
      return true;
    if (!is_level(experiment->now.y, track->start.body.y)) return false;
  }
  return false;
}

/* The frames from the edge to the ground below. After that any press jumps. */
static int frames_of_fall(experiment_t *experiment, uint8_t onward) {
  double level = experiment->now.y, lowest = 0;
  int lowest_at = 0;
  for (int frame = 1; frame <= MOST_GRACE && experiment_step(experiment, onward); frame++) {
    double height = body_height(experiment->body, &experiment->now, level);
    if (height >= lowest) continue;
    lowest = height;
    lowest_at = frame;
  }
  return lowest_at;
}

/* A press that is kept until the landing jumps too, but from lower down. */
static bool jumps_in_air(experiment_t *experiment, uint8_t button, int tap, uint8_t onward,
                         int frames_left) {
  uint64_t pressed_at = experiment->frames;
  return flight_takes_off(experiment, button, tap, onward) &&
         experiment->frames - pressed_at <= (uint64_t)frames_left;
}

static double grace_on(experiment_t *experiment, const track_t *track, uint8_t button, int tap) {
  enum { SHORTEST_FALL_LEFT = 3 };
  if (!ends_in_ledge(track) || !run_off(experiment, track)) return NAN;
  uint8_t onward = hold_towards(track->way);
  scoped_moment_t edge = {0};
  experiment_save(experiment, &edge);
  int fall = frames_of_fall(experiment, onward);
  for (int late = 0; late + SHORTEST_FALL_LEFT <= fall; late++) {
    experiment_restore(experiment, &edge);
    if (!experiment_hold(experiment, onward, late)) break;
    if (!jumps_in_air(experiment, button, tap, onward, fall - late)) return late;
  }
  return NAN;
}

double grace_after_ledge(experiment_t *experiment, const tracks_t *tracks, uint8_t button,
                         int tap) {
  const track_t *both[] = {&tracks->right, &tracks->left};
  track_t ledge = {0};
  double grace = NAN;
  for (int i = 0; i < 2 && isnan(grace); i++) grace = grace_on(experiment, both[i], button, tap);
  for (int i = 0; i < 2 && isnan(grace); i++)
    if (finds_ledge_above(experiment, both[i], button, &ledge))
      grace = grace_on(experiment, &ledge, button, tap);
  moment_free(&ledge.start);
  return grace;
}
