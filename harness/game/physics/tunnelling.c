/* Tunnelling: in one frame the body passes through something solid, or it comes to lie inside. */
#include <math.h>

#include "game/physics/flaw.h"

/* A game may let the body overlap a wall, and push it out in the next few frames. */
enum { LONGEST_OVERLAP = 12 };

/* The pixels that the body covers on one axis, however the game rounds its position. */
typedef struct {
  int first, last;
} span_t;

static span_t covered(double position, int size, bool is_centred) {
  double edge = is_centred ? position - size / 2.0 : position;
  return (span_t){(int)ceil(edge), (int)floor(edge) + size - 1};
}

static bool is_solid(const body_t *body, int x, int y, bool *has_ended) {
  bool verdict = false;
  *has_ended = *has_ended || !body->test_solid(body->context, x, y, &verdict);
  return verdict && !*has_ended;
}

/* Nothing gets inside a box but across its edge, so only the edge is tried. */
static bool box_is_inside(const body_t *body, span_t across, span_t along, bool *has_ended) {
  for (int y = along.first; y <= along.last; y++) {
    bool is_edge = y == along.first || y == along.last || across.last == across.first;
    for (int x = across.first; x <= across.last; x += is_edge ? 1 : across.last - across.first)
      if (is_solid(body, x, y, has_ended)) return true;
  }
  return false;
}

/* A point between two pixels is inside only if it is so on both. */
bool body_is_inside(const body_t *body, double x, double y, bool *has_ended) {
  span_t across = covered(x, body->width ? body->width : 1, body->is_centred && body->width);
  span_t along = covered(y, body->height ? body->height : 1, body->is_centred && body->height);
  bool is_between_x = across.last < across.first, is_between_y = along.last < along.first;
  for (int left = 0; left <= is_between_x; left++)
    for (int up = 0; up <= is_between_y; up++) {
      span_t xs = is_between_x ? (span_t){across.first - left, across.first - left} : across;
      span_t ys = is_between_y ? (span_t){along.first - up, along.first - up} : along;
      if (!box_is_inside(body, xs, ys, has_ended)) return false;
    }
  return true;
}

static int steps_between(double from, double to) { return (int)ceil(fabs(to - from)); }

static double part_way(double from, double to, int step, int steps) {
  return step == steps ? to : from + (to - from) * step / steps;
}

bool tunnelling_is_suspected(const trail_t *trail, const body_t *body, bool *has_ended) {
  if (!body->test_solid || trail_length(trail) < 2) return false;
  const trail_point_t *from = trail_ago(trail, 1), *to = trail_ago(trail, 0);
  int steps = (int)fmax(steps_between(from->x, to->x), steps_between(from->y, to->y));
  for (int step = steps; step > 0; step--)
    if (body_is_inside(body, part_way(from->x, to->x, step, steps),
                       part_way(from->y, to->y, step, steps), has_ended))
      return !body_is_inside(body, from->x, from->y, has_ended);
  return false;
}

/* Many games move on one axis and then on the other, and so go round a corner that the straight
 * line would cut. */
static bool has_way_round(const body_t *body, const trail_point_t *from, const trail_point_t *to,
                          bool *has_ended) {
  bool is_reached[BODY_LONGEST_MOVE + 2][BODY_LONGEST_MOVE + 2] = {{true}};
  int columns = steps_between(from->x, to->x), rows = steps_between(from->y, to->y);
  for (int row = 0; row <= rows; row++)
    for (int column = 0; column <= columns; column++)
      is_reached[row + 1][column + 1] =
          (is_reached[row][column] || is_reached[row][column + 1] || is_reached[row + 1][column]) &&
          !body_is_inside(body, part_way(from->x, to->x, column, columns),
                          part_way(from->y, to->y, row, rows), has_ended);
  return is_reached[rows + 1][columns + 1];
}

/* A respawn can be near, but is seldom in the way that the body was going or being steered. */
static bool carries_on(const trail_t *trail, const body_t *body) {
  enum { RECENT_FRAMES = 4, SLACK = 2 };
  const trail_point_t *to = trail_ago(trail, 0), *from = trail_ago(trail, 1);
  int ago = trail_length(trail) > RECENT_FRAMES ? RECENT_FRAMES : trail_length(trail) - 1;
  const trail_point_t *earlier = trail_ago(trail, ago);
  double across = to->x - from->x, along = to->y - from->y;
  int down = (!!(to->buttons & HOLD_DOWN) - !!(to->buttons & HOLD_UP)) * (body->is_y_up ? -1 : 1);
  bool is_jump = to->buttons & (HOLD_A | HOLD_B) && (along > 0) == body->is_y_up;
  return (fabs(across) <= SLACK || across * (from->x - earlier->x) > 0 ||
          across * way_held(to->buttons) > 0) &&
         (fabs(along) <= SLACK || along * (from->y - earlier->y) > 0 || along * down > 0 ||
          is_jump);
}

/* A move far longer than those before it may be a teleporter's. But if it needs A or B, it is a
 * leap or a dash. */
static bool is_own_move(experiment_t *experiment, const trail_t *trail) {
  enum { RECENT_FRAMES = 8, SLACK = 3 };
  const trail_point_t *to = trail_ago(trail, 0), *from = trail_ago(trail, 1);
  double longest = 0;
  for (int ago = 1; ago <= RECENT_FRAMES && ago + 1 < trail_length(trail); ago++) {
    const trail_point_t *later = trail_ago(trail, ago), *earlier = trail_ago(trail, ago + 1);
    longest = fmax(longest, hypot(later->x - earlier->x, later->y - earlier->y));
  }
  if (hypot(to->x - from->x, to->y - from->y) <= 2 * longest + SLACK) return true;
  if (!(to->buttons & (HOLD_A | HOLD_B)) || !experiment->frame_before) return false;

  jig_restore(experiment->jig, experiment->frame_before);
  bool is_own = true;
  for (int frame = 0; frame < RECENT_FRAMES && is_own; frame++) {
    double x = frame ? experiment->now.x : from->x, y = frame ? experiment->now.y : from->y;
    is_own = experiment_step(experiment, to->buttons & (HOLD_ACROSS | HOLD_ALONG)) &&
             hypot(experiment->now.x - x, experiment->now.y - y) <= 2 * longest + SLACK + frame;
  }
  experiment_restore(experiment, &experiment->start);
  return is_own;
}

/* Nothing is found if the body then dies, or if the level changes round it. */
static bool stays_inside(experiment_t *experiment) {
  for (int frame = 0; frame < LONGEST_OVERLAP; frame++)
    if (!experiment_step(experiment, 0) ||
        !body_is_inside(experiment->body, experiment->now.x, experiment->now.y,
                        &experiment->has_ended))
      return false;
  return true;
}

/* Whether the game pushes the body out on the far side of what it ran into. */
static bool comes_out_beyond(experiment_t *experiment, const trail_point_t *from, uint8_t buttons,
                             trail_point_t *out) {
  const body_t *body = experiment->body;
  experiment_restore(experiment, &experiment->start);
  for (int frame = 0; frame < LONGEST_OVERLAP && experiment_step(experiment, buttons); frame++) {
    *out = (trail_point_t){.x = experiment->now.x, .y = experiment->now.y};
    if (fmax(fabs(out->x - from->x), fabs(out->y - from->y)) > BODY_LONGEST_MOVE) return false;
    if (!body_is_inside(body, out->x, out->y, &experiment->has_ended))
      return (out->x - from->x) * (experiment->start.body.x - from->x) +
                     (out->y - from->y) * (experiment->start.body.y - from->y) >
                 0 &&
             !has_way_round(body, from, out, &experiment->has_ended);
  }
  return false;
}

bool tunnelling_confirm(experiment_t *experiment, const trail_t *trail, flaw_t *flaw) {
  const body_t *body = experiment->body;
  const trail_point_t *from = trail_ago(trail, 1), *to = trail_ago(trail, 0);
  if (trail_is_at_arrival(trail) || !carries_on(trail, body) || !is_own_move(experiment, trail))
    return false;
  *flaw = (flaw_t){FLAW_TUNNELLING, to->x, .y = to->y};
  trail_point_t out = *to;
  if (!body_is_inside(body, to->x, to->y, &experiment->has_ended)) {
    if (has_way_round(body, from, to, &experiment->has_ended)) return false;
  } else if (stays_inside(experiment)) {
    snprintf(flaw->why, sizeof flaw->why, "the body moves into what is solid, and stays there");
    return true;
  } else if (!comes_out_beyond(experiment, from, to->buttons, &out)) {
    return false;
  }
  snprintf(flaw->why, sizeof flaw->why, "the body moves %.10g pixels through what is solid",
           flaw_round(hypot(out.x - from->x, out.y - from->y)));
  return true;
}
