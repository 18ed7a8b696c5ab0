/* A pop: on the ground, the body is set to a height that its path does not explain.
 *
 * A step in the ground explains one sudden change of height, so a pop is a change that no step
 * would make: against a slope that then carries on, or undone within a few pixels. The body is
 * known to be on the ground because, walked back, it keeps to the same heights. */
#include <math.h>

#include "game/physics/flaw.h"

enum {
  LEAST_POP = 3,
  APPROACH = 5,      /* The ground must be even for this far before, and for this far after. */
  WIDEST_SPIKE = 4,  /* From the last place before it to the first after. */
  LONGEST_SKID = 32, /* Past the pop, before the body turns back. */
  MOST_POINTS = 160,
};

#define ROUGHNESS 1.25 /* Whole pixels make a slope into stairs. */
#define LEAST_SLOPE 0.15
#define STEEPEST_GROUND 1.5 /* Anything steeper is a flight, as from a spring. */

/* `along` is the distance in the way that the body went, from the last place before the pop. */
typedef struct {
  double along, y;
} place_t;

typedef struct {
  int way;
  double origin;
  double slope;  /* In y for each pixel along. */
  double size;   /* In y, beyond what the slope explains. */
  bool is_sheer; /* Too steep to be a slope that one frame has crossed. */
  place_t places[MOST_POINTS];
  int count, popped; /* The index of the first place after the pop. */
} path_taken_t;

static void add_place(path_taken_t *path, double x, double y) {
  if (path->count < MOST_POINTS)
    path->places[path->count++] = (place_t){(x - path->origin) * path->way, y};
}

/* Whether the places from `first` to `last` are far enough apart and on one line. */
static bool fit_line(const path_taken_t *path, int first, int last, double *slope) {
  const place_t *from = &path->places[first], *to = &path->places[last];
  if (to->along - from->along < APPROACH) return false;
  *slope = (to->y - from->y) / (to->along - from->along);
  for (const place_t *at = from; at < to; at++)
    if (fabs(from->y + *slope * (at->along - from->along) - at->y) > ROUGHNESS) return false;
  return true;
}

static bool is_walking(const trail_point_t *point) {
  return point->is_grounded && !(point->buttons & ~HOLD_ACROSS);
}

/* False unless the last frame broke away from an even walk. */
static bool read_approach(const trail_t *trail, path_taken_t *path) {
  if (trail_length(trail) < 4) return false;
  const trail_point_t *now = trail_ago(trail, 0), *last = trail_ago(trail, 1);
  double across = now->x - last->x, drop = now->y - last->y;
  if (fabs(drop) < LEAST_POP || across == 0 || !is_walking(now)) return false;

  path->way = across > 0 ? 1 : -1;
  path->origin = last->x;
  path->count = 0;
  int first = 1;
  while (first < 3 || (last->x - trail_ago(trail, first)->x) * path->way < 2 * APPROACH) {
    const trail_point_t *later = trail_ago(trail, first);
    if (++first == trail_length(trail) || !is_walking(later) ||
        (later->x - trail_ago(trail, first)->x) * path->way < 0)
      return false;
  }
  for (int ago = first; ago >= 0; ago--)
    add_place(path, trail_ago(trail, ago)->x, trail_ago(trail, ago)->y);
  path->popped = path->count - 1;
  if (!fit_line(path, 0, path->popped - 1, &path->slope) || fabs(path->slope) > STEEPEST_GROUND)
    return false;
  path->size = drop - path->slope * fabs(across);
  path->is_sheer = fabs(drop) > 1.5 * fabs(across);
  return fabs(path->size) >= LEAST_POP && path->size * drop > 0;
}

static bool is_against_slope(const path_taken_t *path) {
  return fabs(path->slope) >= LEAST_SLOPE && path->size * path->slope < 0;
}

bool pop_is_near(const trail_t *trail, const body_t *body) {
  path_taken_t path;
  return body->has_y && read_approach(trail, &path) && is_against_slope(&path);
}

bool pop_is_suspected(const trail_t *trail, const body_t *body) {
  path_taken_t path;
  return body->has_y && read_approach(trail, &path) && path.is_sheer;
}

/* ---- What follows ---- */

/* Walks on until the body is that far along. */
static bool walk_to(experiment_t *experiment, path_taken_t *path, double along) {
  while (path->places[path->count - 1].along < along) {
    if (path->count == MOST_POINTS || !experiment_step(experiment, hold_towards(path->way)) ||
        !experiment->now.is_grounded)
      return false;
    add_place(path, experiment->now.x, experiment->now.y);
  }
  return true;
}

static double off_approach(const path_taken_t *path, const place_t *place) {
  return place->y - (path->places[path->popped - 1].y + path->slope * place->along);
}

static bool goes_against_slope(experiment_t *experiment, path_taken_t *path) {
  double slope;
  return is_against_slope(path) &&
         walk_to(experiment, path, path->places[path->popped].along + APPROACH) &&
         fit_line(path, path->popped, path->count - 1, &slope) && slope / path->slope > 0.4 &&
         slope / path->slope < 2.5;
}

static bool is_undone(experiment_t *experiment, path_taken_t *path) {
  if (!walk_to(experiment, path, WIDEST_SPIKE + APPROACH)) return false;
  int back = path->popped;
  while (back < path->count && fabs(off_approach(path, &path->places[back])) > ROUGHNESS) back++;
  if (back == path->count || path->places[back].along > WIDEST_SPIKE) return false;
  for (int i = back; i < path->count; i++)
    if (fabs(off_approach(path, &path->places[i])) > ROUGHNESS) return false;
  return true;
}

/* The body may be meant to take steps of some height, and then this one is higher. */
static bool is_too_high(experiment_t *experiment, path_taken_t *path) {
  double step = experiment->body->step;
  return step >= 0 && fabs(path->size) > step + ROUGHNESS - 1 &&
         walk_to(experiment, path, path->places[path->popped].along + APPROACH);
}

/* ---- Walking back ---- */

/* Whether the ground had that height at either of the places on each side. */
static bool is_on_path(const path_taken_t *path, place_t place) {
  int after = 1;
  while (after < path->count - 1 && path->places[after].along < place.along) after++;
  if (place.along > path->places[after].along) return place.along <= LONGEST_SKID;
  for (const place_t *near = &path->places[after - 1]; near <= &path->places[after]; near++)
    if (fabs(near->y + path->slope * (place.along - near->along) - place.y) <= 2 * ROUGHNESS)
      return true;
  return false;
}

/* In the air, or after a change of posture, the way back would be at other heights. */
static bool keeps_to_ground(experiment_t *experiment, const path_taken_t *path) {
  experiment_restore(experiment, &experiment->start);
  for (int frame = 0; frame < MOST_POINTS; frame++) {
    if (!experiment_step(experiment, hold_towards(-path->way)) || !experiment->now.is_grounded)
      return false;
    place_t place = {(experiment->now.x - path->origin) * path->way, experiment->now.y};
    if (!is_on_path(path, place)) return false;
    if (place.along <= -APPROACH) return true;
  }
  return false;
}

bool pop_confirm(experiment_t *experiment, const trail_t *trail, flaw_t *flaw) {
  path_taken_t path;
  if (!read_approach(trail, &path)) return false;
  const char *sequel = goes_against_slope(experiment, &path) ? "against a slope that carries on"
                       : is_undone(experiment, &path)        ? "and at once set back"
                       : is_too_high(experiment, &path)      ? "which is more than its step"
                                                             : NULL;
  if (!sequel || !keeps_to_ground(experiment, &path)) return false;

  const trail_point_t *now = trail_ago(trail, 0);
  double change = now->y - trail_ago(trail, 1)->y;
  *flaw = (flaw_t){FLAW_POP, now->x, .y = now->y};
  snprintf(flaw->why, sizeof flaw->why,
           "going %s on the ground, the body is set %.10g pixels %s in one frame, %s",
           keys_label(hold_towards(path.way)).text, flaw_round(fabs(change)),
           (change > 0) == experiment->body->is_y_up ? "higher" : "lower", sequel);
  return true;
}
