#include "game/physics/feel.h"

#include <math.h>
#include <string.h>

#include "base/array.h"

#define RUN(name, unit)                                                                            \
  { #name, unit, offsetof(run_feel_t, name) }
#define JUMP(name, unit)                                                                           \
  { #name, unit, offsetof(jump_feel_t, name) }

const feel_figure_t run_figures[] = {
    RUN(top_speed, "pixels a frame"),
    RUN(frames_to_top, "frames"),
    RUN(stop_frames, "frames"),
    RUN(stop_distance, "pixels"),
    RUN(turn_frames, "frames"),
    RUN(turn_distance, "pixels"),
    RUN(judder, "pixels"),
    RUN(left_speed, "pixels a frame"),
    RUN(right_speed, "pixels a frame"),
    RUN(asymmetry, "pixels"),
    {0},
};

const feel_figure_t jump_figures[] = {
    JUMP(height, "pixels"),
    JUMP(tap_height, "pixels"),
    JUMP(air_frames, "frames"),
    JUMP(rise_frames, "frames"),
    JUMP(hang_frames, "frames"),
    JUMP(fall_frames, "frames"),
    JUMP(reach, "pixels"),
    JUMP(air_control, "of that on the ground"),
    JUMP(air_momentum, "of the run's speed"),
    JUMP(air_jumps, ""),
    JUMP(second_press_gain, "pixels"),
    JUMP(ledge_grace, "frames"),
    JUMP(landing_grace, "frames"),
    {0},
};

/* Adding zero turns -0 into 0. */
double feel_round(double value) { return round(value * 1e4) / 1e4 + 0.0; }

const char *feel_unit(const feel_figure_t *figure, double value) {
  static const char *const singulars[][2] = {
      {"frames", "frame"}, {"pixels", "pixel"}, {"pixels a frame", "pixel a frame"}};
  for (size_t i = 0; i < COUNT_OF(singulars) && value == 1; i++)
    if (strcmp(figure->unit, singulars[i][0]) == 0) return singulars[i][1];
  return figure->unit;
}

double feel_value(const feel_figure_t *figure, const void *feel) {
  double value;
  memcpy(&value, (const char *)feel + figure->offset, sizeof value);
  return feel_round(value);
}
