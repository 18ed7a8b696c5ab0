/* Measures how a body jumps. */
#include <math.h>

#include "base/array.h"
#include "game/physics/flight.h"

enum { MOST_AIR_JUMPS = 5 };

typedef struct {
  experiment_t *experiment;
  const tracks_t *tracks;
  jump_feel_t *feel;
  moment_t spot; /* At rest, with as much room above as could be found. */
  int tap;       /* The shortest press that jumps. */
  arc_t arc;     /* The latest. */
} jumper_t;

static const arc_t *jump_from_spot(jumper_t *jumper, flight_plan_t plan) {
  plan.button = jumper->feel->button;
  experiment_restore(jumper->experiment, &jumper->spot);
  flight_fly(jumper->experiment, plan, &jumper->arc);
  return &jumper->arc;
}

/* ---- The button and the spot ---- */

/* A lower arc has met a ceiling. */
static void try_spot(jumper_t *jumper) {
  static const uint8_t usual[] = {HOLD_A, HOLD_B, HOLD_UP};
  experiment_t *experiment = jumper->experiment;
  jump_feel_t *feel = jumper->feel;
  uint8_t known = feel->button ? feel->button : experiment->body->jump;
  scoped_moment_t here = {0};
  experiment_save(experiment, &here);
  for (size_t i = 0; i < (known ? 1 : COUNT_OF(usual)); i++) {
    uint8_t button = known ? known : usual[i];
    experiment_restore(experiment, &here);
    flight_fly(experiment, (flight_plan_t){button, .press = LONGEST_PRESS}, &jumper->arc);
    if (!arc_is_whole(&jumper->arc) || jumper->arc.peak < feel->held.peak + 1) continue;
    feel->button = button;
    feel->held = jumper->arc;
    experiment_restore(experiment, &here);
    experiment_save(experiment, &jumper->spot);
  }
}

/* Spots inside the track come first, since against a wall a second press may be a wall jump. */
static void choose_spot(jumper_t *jumper) {
  static const int eighths[] = {1, 2, 4, 6, 7};
  enum { LONGEST_APPROACH = 80, CLEARANCE = 3 };
  experiment_t *experiment = jumper->experiment;
  const track_t *track = tracks_best(jumper->tracks);
  int frames = track->frames < LONGEST_APPROACH ? track->frames : LONGEST_APPROACH;
  for (size_t i = 0; i < COUNT_OF(eighths); i++) {
    if (!track_stop_after(experiment, track, frames * eighths[i] / 8)) continue;
    double place = track_place(track, experiment);
    if (place >= CLEARANCE && place <= track_length(track) - CLEARANCE) try_spot(jumper);
  }
  experiment_restore(experiment, &jumper->tracks->rest);
  try_spot(jumper);
}

/* ---- Standing jumps ---- */

static void measure_presses(jumper_t *jumper) {
  jump_feel_t *feel = jumper->feel;
  const arc_t *held = &feel->held;
  for (int press = 1; press <= LONGEST_PRESS; press++) {
    const arc_t *arc = jump_from_spot(jumper, (flight_plan_t){.press = press});
    bool has_jumped = arc->peak >= LEAST_JUMP;
    feel->heights[press - 1] = arc->peak;
    feel->air_times[press - 1] = has_jumped ? arc->frames : 0;
    feel->press_count = press;
    if (has_jumped && !jumper->tap) {
      jumper->tap = press;
      feel->tapped = *arc;
    }
    if (arc->peak == held->peak && arc->frames == held->frames) break;
  }
  feel->height = held->peak;
  feel->tap_height = feel->tapped.peak;
  feel->air_frames = held->frames;
  feel->rise_frames = held->rise_frames;
  feel->hang_frames = held->hang_frames;
  feel->fall_frames = held->frames - held->rise_frames - held->hang_frames;
}

static bool fall_from_peak(experiment_t *experiment, double drop) {
  double peak = 0, level = experiment->now.y;
  for (int frame = 0; frame < LONGEST_FLIGHT && experiment_step(experiment, 0); frame++) {
    double height = body_height(experiment->body, &experiment->now, level);
    if (height <= peak - drop) return true;
    peak = fmax(peak, height);
  }
  return false;
}

/* Each press comes just after a peak, and counts if the body rises again without landing. */
static int count_air_jumps(jumper_t *jumper) {
  experiment_t *experiment = jumper->experiment;
  const jump_feel_t *feel = jumper->feel;
  experiment_restore(experiment, &jumper->spot);
  if (!experiment_hold(experiment, feel->button, feel->held.rise_frames)) return 0;
  double drop =
      fmax(1, fmin(LEAST_JUMP + 1, feel->height / 4)); /* Room to rise, under a ceiling. */
  int count = 0;
  while (count < MOST_AIR_JUMPS && fall_from_peak(experiment, drop) &&
         flight_takes_off(experiment, feel->button, LONGEST_PRESS, 0)) {
    if (body_height(experiment->body, &experiment->now, jumper->spot.body.y) < feel->height / 2)
      break;
    count++;
  }
  return count;
}

/* The button is let go for as long as a tap takes, and then held to the peak. */
static double measure_second_press(jumper_t *jumper) {
  int again = 2 * jumper->tap + 1, peak = jumper->feel->held.rise_frames;
  if (again > jumper->feel->tapped.rise_frames) return NAN;
  flight_plan_t plan = {.press = jumper->tap, .again_from = again, .again_to = again + peak};
  return jump_from_spot(jumper, plan)->peak - jumper->feel->tap_height;
}

/* ---- Jumps along the track ---- */

/* The frames of the arc in which it was in the air and still over the track. */
static int clear_frames(const arc_t *arc, double room) {
  int frames = 0;
  while (frames + 1 < arc->frames && arc->distance[frames + 1] <= room) frames++;
  return frames;
}

/* Steering begins once the body has left the ground. */
static double measure_air_control(jumper_t *jumper, const track_t *track) {
  enum { FEWEST_FRAMES = 4, MOST_FRAMES = 16 };
  const arc_t *held = &jumper->feel->held;
  int take_off = 1;
  while (held->height[take_off] < 1) take_off++;
  double room = track_length(track) - (jumper->spot.body.x - track->start.body.x) * track->way;
  flight_plan_t plan = {.press = LONGEST_PRESS,
                        .way = track->way,
                        .steer_from = take_off + 1,
                        .steer_to = LONGEST_FLIGHT};
  const arc_t *arc = jump_from_spot(jumper, plan);
  int frames = clear_frames(arc, room) - take_off;
  if (frames > MOST_FRAMES) frames = MOST_FRAMES;
  if (frames < FEWEST_FRAMES || frames > track->frames || track->distance[frames] < 1) return NAN;
  return (arc->distance[take_off + frames] - arc->distance[take_off]) / track->distance[frames];
}

static bool was_hindered(const arc_t *arc, double speed) {
  enum { SPAN = 4 };
  int span = (int)fmax(SPAN, ceil(2 / speed));
  for (int frame = span; frame <= arc->frames; frame++)
    if (arc->distance[frame] - arc->distance[frame - span] < LEAST_MOVE) return true;
  return false;
}

static void measure_running_jump(jumper_t *jumper, const track_t *track) {
  enum { FEWEST_FRAMES = 6, MOST_FRAMES = 16, STEADY_FRAMES = 2 };
  experiment_t *experiment = jumper->experiment;
  jump_feel_t *feel = jumper->feel;
  int run_up = track->frames_to_top + STEADY_FRAMES;
  if (!track->frames_to_top || run_up > track->frames) return;

  flight_plan_t plan = {feel->button, LONGEST_PRESS, .way = track->way, .steer_to = LONGEST_FLIGHT};
  arc_t steered;
  track_go(experiment, track, run_up);
  flight_fly(experiment, plan, &steered);
  if (isnan(feel->reach) && arc_is_whole(&steered) && steered.peak > feel->height - LEAST_JUMP &&
      !was_hindered(&steered, track->top_speed)) {
    feel->running = steered;
    feel->reach = steered.distance[steered.frames];
  }

  int take_off = 1, frames = clear_frames(&steered, track_length(track) - track->distance[run_up]);
  while (take_off < frames && steered.height[take_off] < 1) take_off++;
  if (frames > take_off + MOST_FRAMES) frames = take_off + MOST_FRAMES;
  double kept = steered.distance[frames] - steered.distance[take_off];
  if (!isnan(feel->air_momentum) || frames - take_off < FEWEST_FRAMES || kept < 1) return;
  plan.steer_to = take_off;
  track_go(experiment, track, run_up);
  flight_fly(experiment, plan, &jumper->arc);
  if (jumper->arc.frames >= frames)
    feel->air_momentum = (jumper->arc.distance[frames] - jumper->arc.distance[take_off]) / kept;
}

static void measure_along_tracks(jumper_t *jumper) {
  const tracks_t *tracks = jumper->tracks;
  const track_t *best = tracks_best(tracks);
  const track_t *both[] = {best, best == &tracks->right ? &tracks->left : &tracks->right};
  jump_feel_t *feel = jumper->feel;
  feel->reach = feel->air_control = feel->air_momentum = NAN;
  for (size_t i = 0; i < COUNT_OF(both); i++) {
    if (isnan(feel->air_control)) feel->air_control = measure_air_control(jumper, both[i]);
    if (isnan(feel->reach) || isnan(feel->air_momentum)) measure_running_jump(jumper, both[i]);
  }
}

void feel_measure_jump(experiment_t *experiment, const tracks_t *tracks, jump_feel_t *jump) {
  *jump = (jump_feel_t){0};
  if (!experiment->body->has_y || !tracks->can_rest) return;
  jumper_t jumper = {experiment, tracks, .feel = jump};
  choose_spot(&jumper);
  if (!jump->button) return;

  measure_presses(&jumper);
  measure_along_tracks(&jumper);
  jump->air_jumps = count_air_jumps(&jumper);
  jump->second_press_gain = measure_second_press(&jumper);
  /* A jump in mid-air would pass for grace. */
  jump->ledge_grace = jump->landing_grace = NAN;
  if (jump->air_jumps == 0) {
    jump->ledge_grace = grace_after_ledge(experiment, tracks, jump->button, jumper.tap);
    jump->landing_grace = grace_before_landing(experiment, &jumper.spot, jump->button, jumper.tap);
  }
  moment_free(&jumper.spot);
}
