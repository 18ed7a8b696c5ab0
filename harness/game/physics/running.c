/* Measures how a body runs. */
#include <math.h>

#include "game/physics/feel.h"

/* Top speed is held this long before the body is stopped or turned, and shown for this long. */
enum { STEADY_FRAMES = 2, SHOWN_AT_TOP = 8 };

static int at_most(int frames, const track_t *track) {
  return frames < track->frames ? frames : track->frames;
}

static int run_up_frames(const track_t *track) {
  return track->frames_to_top ? at_most(track->frames_to_top + SHOWN_AT_TOP, track) : track->frames;
}

/* A body may start at full speed, so the first step is not compared with rest. */
static double measure_judder(const track_t *track) {
  double judder = 0;
  for (int frame = 2; frame <= track->frames; frame++)
    if (track->distance[frame - 1] > 0)
      judder = fmax(judder, fabs(track_step(track, frame) - track_step(track, frame - 1)));
  return judder;
}

static double measure_asymmetry(const track_t *one, const track_t *other) {
  enum { FEWEST_FRAMES = 6, LEAST_COMPARED = 32 };
  int frames = run_up_frames(one) > LEAST_COMPARED ? run_up_frames(one) : LEAST_COMPARED;
  frames = at_most(at_most(frames, one), other);
  if (frames < FEWEST_FRAMES) return NAN;
  double asymmetry = 0;
  for (int frame = 1; frame <= frames; frame++)
    asymmetry = fmax(asymmetry, fabs(one->distance[frame] - other->distance[frame]));
  return asymmetry;
}

static void measure_stop(experiment_t *experiment, const track_t *track, run_feel_t *run) {
  int from = at_most(track->frames_to_top + STEADY_FRAMES, track);
  int frames = track_go(experiment, track, from) ? experiment_settle(experiment) : -1;
  double place = track_place(track, experiment);
  if (frames < 0 || place > track_length(track) || place < track->distance[from] - 1) return;
  run->stop_frames = frames;
  run->stop_distance = place - track->distance[from];
}

static void measure_turn(experiment_t *experiment, const track_t *track, run_feel_t *run) {
  int from = at_most(track->frames_to_top + STEADY_FRAMES, track);
  if (!track_go(experiment, track, from)) return;
  double furthest = track->distance[from];
  for (int frame = 1; frame <= LONGEST_RUN && furthest <= track_length(track); frame++) {
    if (!experiment_step(experiment, hold_towards(-track->way))) return;
    furthest = fmax(furthest, track_place(track, experiment));
    if (track_place(track, experiment) > furthest - LEAST_MOVE) continue;
    run->turn_frames = frame;
    run->turn_distance = furthest - track->distance[from];
    return;
  }
}

static double reached_speed(const track_t *track) {
  return track->frames_to_top ? track->top_speed : NAN;
}

bool feel_measure_run(experiment_t *experiment, const tracks_t *tracks, run_feel_t *run) {
  const track_t *track = tracks_best(tracks);
  if (track_length(track) < 1) return false;
  *run = (run_feel_t){.top_speed = track->top_speed,
                      .frames_to_top = track->frames_to_top ? (double)track->frames_to_top : NAN,
                      .judder = measure_judder(track),
                      .stop_frames = NAN,
                      .stop_distance = NAN,
                      .turn_frames = NAN,
                      .turn_distance = NAN,
                      .left_speed = reached_speed(&tracks->left),
                      .right_speed = reached_speed(&tracks->right),
                      .asymmetry = measure_asymmetry(&tracks->right, &tracks->left),
                      .step_count = run_up_frames(track)};
  for (int i = 0; i < run->step_count; i++) run->steps[i] = track_step(track, i + 1);
  if (!track->frames_to_top) return true;
  measure_stop(experiment, track, run);
  measure_turn(experiment, track, run);
  return true;
}
