/* The feel of a body, as figures: how it runs and how it jumps. A figure that could not be measured
 * here, as when a wall is too near, is NaN. docs/physics.md defines each. */
#pragma once

#include "game/physics/track.h"

enum { LONGEST_PRESS = 60, LONGEST_FLIGHT = 240 };

typedef struct {
  double top_speed, frames_to_top, judder;
  double stop_frames, stop_distance, turn_frames, turn_distance;
  double left_speed, right_speed, asymmetry;

  /* The run-up, until a little after top speed. */
  double steps[LONGEST_RUN];
  int step_count;
} run_feel_t;

/* One jump, until it lands. */
typedef struct {
  double height[LONGEST_FLIGHT + 1], distance[LONGEST_FLIGHT + 1]; /* After each frame. */
  int frames;
  int rise_frames, hang_frames;
  double peak;
  bool has_landed; /* At any height. */
} arc_t;

typedef struct {
  uint8_t button; /* 0 if the body does not jump, and then nothing else is set. */
  double height, tap_height, air_frames, rise_frames, hang_frames, fall_frames;
  double reach, air_control, air_momentum;
  double air_jumps, second_press_gain, ledge_grace, landing_grace;

  /* For a press of 1 frame, of 2, and so on until a longer one makes no difference. */
  double heights[LONGEST_PRESS], air_times[LONGEST_PRESS];
  int press_count;
  arc_t tapped, held, running;
} jump_feel_t;

/* False if the body did not move. */
bool feel_measure_run(experiment_t *experiment, const tracks_t *tracks, run_feel_t *run);
void feel_measure_jump(experiment_t *experiment, const tracks_t *tracks, jump_feel_t *jump);

/* ---- The figures by name, for every way of showing them ---- */

typedef struct {
  const char *name, *unit;
  size_t offset;
} feel_figure_t;

/* Each ends with {0}. */
extern const feel_figure_t run_figures[], jump_figures[];

/* To four places, which hides the noise of floating point. */
double feel_round(double value);
/* The unit, in the singular after a 1. */
const char *feel_unit(const feel_figure_t *figure, double value);
double feel_value(const feel_figure_t *figure, const void *feel);
