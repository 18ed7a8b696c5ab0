#include "game/physics/track.h"

#include <math.h>

enum { SLOWEST_START = 40, LONGEST_PERIOD = 20 };

/* ---- Top speed ---- */

static double mean_speed(const track_t *track, int last, int frames) {
  return (track->distance[last] - track->distance[last - frames]) / frames;
}

/* The frames at the end whose steps repeat with that period. */
static int repeating_tail(const track_t *track, int period) {
  int first = track->frames - period + 1;
  while (first > 1 && fabs(track_step(track, first - 1) - track_step(track, first - 1 + period)) <
                          LEAST_MOVE / 50)
    first--;
  return track->frames - first + 1;
}

/* At top speed the steps repeat, as in 1, 2, 1, 2. */
static bool find_repeating_steps(track_t *track) {
  enum { SHORTEST = 6, SURELY_ENOUGH = 24 };
  int best_period = 0, best_tail = 0;
  for (int period = 1; period <= LONGEST_PERIOD && 2 * period <= track->frames; period++) {
    int tail = repeating_tail(track, period);
    if (tail < 2 * period + (period > 2) * period || tail - period <= best_tail - best_period)
      continue;
    best_period = period;
    best_tail = tail;
  }
  if (best_tail < SHORTEST || (best_tail < SURELY_ENOUGH && best_tail < track->frames / 3))
    return false;
  track->top_speed = mean_speed(track, track->frames, best_period);
  track->frames_to_top = track->frames - best_tail + 1;
  return track->top_speed > 0;
}

/* Otherwise it shows as two last spans of one speed, to within a pixel. */
static void find_top_speed(track_t *track) {
  enum { SHORTEST_SPAN = 8, LONGEST_SPAN = 60 };
  bool repeats = find_repeating_steps(track);
  double repeating_speed = track->top_speed;
  int span = track->frames / 3 < LONGEST_SPAN ? track->frames / 3 : LONGEST_SPAN;
  if (span == 0) span = track->frames;
  if (span == 0) return;
  double speed = mean_speed(track, track->frames, span);
  bool is_steady = span >= SHORTEST_SPAN &&
                   fabs(speed - mean_speed(track, track->frames - span, span)) * span <= 1;
  /* A fraction such as 1.37 repeats for a while, and then slips. */
  if (repeats && (!is_steady || track->frames_to_top <= track->frames - 2 * span + 1)) return;
  if (!is_steady) {
    track->top_speed =
        mean_speed(track, track->frames, span < SHORTEST_SPAN ? span : SHORTEST_SPAN);
    track->frames_to_top = 0;
    return;
  }
  speed = mean_speed(track, track->frames, 2 * span);
  track->top_speed =
      repeats && fabs(speed - repeating_speed) * span < 0.25 ? repeating_speed : speed;
  track->frames_to_top = 1;
  while ((speed - mean_speed(track, track->frames_to_top - 1 + span, span)) * span >= 1)
    track->frames_to_top++;
}

/* ---- One run ---- */

/* A wall cuts the last step short, perhaps into several, and a ledge or a slope may change it. */
static void drop_last_step(track_t *track) {
  double longest = 0, end = track_length(track);
  for (int frame = 1; frame <= track->frames; frame++)
    longest = fmax(longest, track_step(track, frame));
  while (track->frames > 0 && (track_length(track) > end - longest + LEAST_MOVE ||
                               track_step(track, track->frames) <= 0))
    track->frames--;
}

/* Something has slowed the body, such as water, a blow or a crate to push. */
static void drop_slowing(track_t *track) {
  enum { SPAN = 12 };
  int fastest = SPAN;
  for (int last = SPAN; last <= track->frames; last++) {
    double gone = mean_speed(track, last, SPAN) * SPAN;
    double most = mean_speed(track, fastest, SPAN) * SPAN;
    if (gone >= most) fastest = last;
    if (gone >= most * 0.75 - 2) continue;
    track->frames = fastest;
    track->end = TRACK_OTHER;
  }
}

static track_end_t run_to_end(experiment_t *experiment, bool keeps_level, track_t *track) {
  double furthest = 0;
  for (int frame = 1, moved_at = 0; frame <= LONGEST_RUN; frame++) {
    if (!experiment_step(experiment, hold_towards(track->way))) return TRACK_OTHER;
    double height = body_height(experiment->body, &experiment->now, track->start.body.y);
    if (keeps_level && !is_level(height, 0)) return height < 0 ? TRACK_DROP : TRACK_OTHER;

    double place = track_place(track, experiment);
    if (place < furthest - LEAST_MOVE && (moved_at || keeps_level)) return TRACK_WALL;
    track->distance[track->frames = frame] = place;
    if (place >= furthest + LEAST_MOVE) {
      furthest = place;
      moved_at = frame;
    }
    if (frame - moved_at >= (moved_at ? REST_FRAMES : SLOWEST_START)) return TRACK_WALL;
  }
  return TRACK_OPEN;
}

void track_run(experiment_t *experiment, int way, bool keeps_level, track_t *track) {
  *track = (track_t){track->start, .way = way};
  experiment_save(experiment, &track->start);
  track->end = run_to_end(experiment, keeps_level, track);
  if (track->end != TRACK_OPEN) drop_last_step(track);
  drop_slowing(track);
  find_top_speed(track);
}

bool track_go(experiment_t *experiment, const track_t *track, int frames) {
  experiment_restore(experiment, &track->start);
  return experiment_hold(experiment, hold_towards(track->way), frames);
}

static bool rests_on(experiment_t *experiment, const track_t *track) {
  return experiment_settle(experiment) >= 0 && is_level(experiment->now.y, track->start.body.y) &&
         track_place(track, experiment) > 0;
}

bool track_stop_after(experiment_t *experiment, const track_t *track, int frames) {
  if (!track_go(experiment, track, frames)) return false;
  scoped_moment_t running = {0};
  experiment_save(experiment, &running);
  if (rests_on(experiment, track)) return true;

  experiment_restore(experiment, &running);
  double before = track_place(track, experiment) - 1;
  for (int frame = 0; frame < LONGEST_RUN && track_place(track, experiment) > before; frame++) {
    before = track_place(track, experiment);
    if (!experiment_step(experiment, hold_towards(-track->way))) return false;
  }
  return rests_on(experiment, track);
}

/* ---- The longest tracks ---- */

static bool stop_near_end(experiment_t *experiment, const track_t *track) {
  if (track->frames == 0) return false;
  for (int short_by = 0; short_by < track->frames; short_by = 2 * short_by + 2)
    if (track_stop_after(experiment, track, track->frames - short_by)) return true;
  return false;
}

/* Backs up along the other track, to get a longer run. */
static void lengthen(experiment_t *experiment, track_t *track, const track_t *other) {
  if (track->end == TRACK_OPEN || !stop_near_end(experiment, other)) return;
  track_t longer = {0};
  track_run(experiment, track->way, true, &longer);
  bool is_better = track_length(&longer) > track_length(track) &&
                   (longer.frames_to_top || !track->frames_to_top);
  moment_free(is_better ? &track->start : &longer.start);
  if (is_better) *track = longer;
}

void tracks_find(experiment_t *experiment, tracks_t *tracks) {
  *tracks = (tracks_t){0};
  experiment_save(experiment, &tracks->rest);
  tracks->can_rest = experiment_settle(experiment) >= 0;
  if (tracks->can_rest) experiment_save(experiment, &tracks->rest);

  experiment_restore(experiment, &tracks->rest);
  track_run(experiment, -1, tracks->can_rest, &tracks->left);
  experiment_restore(experiment, &tracks->rest);
  track_run(experiment, 1, tracks->can_rest, &tracks->right);
  if (!tracks->can_rest) return;
  lengthen(experiment, &tracks->right, &tracks->left);
  lengthen(experiment, &tracks->left, &tracks->right);
}

void tracks_free(tracks_t *tracks) {
  moment_free(&tracks->rest);
  moment_free(&tracks->left.start);
  moment_free(&tracks->right.start);
}

const track_t *tracks_best(const tracks_t *tracks) {
  const track_t *left = &tracks->left, *right = &tracks->right;
  if (right->frames_to_top) return right;
  return left->frames_to_top || track_length(left) > track_length(right) ? left : right;
}
