/* A track is a run from rest in one direction, as far as the ground stays level and clear. The
 * measurements of running and jumping are all made on the longest that can be found nearby. */
#pragma once

#include "game/physics/experiment.h"

enum { LONGEST_RUN = 300 };

typedef enum { TRACK_OPEN, TRACK_WALL, TRACK_DROP, TRACK_OTHER } track_end_t;

typedef struct {
  moment_t start;
  int way;
  track_end_t end;
  int frames;                       /* Those that the end did not disturb. */
  double distance[LONGEST_RUN + 1]; /* After each. */

  double top_speed;  /* If it was not reached, the speed at the end. */
  int frames_to_top; /* 0 if it was not. */
} track_t;

typedef struct {
  moment_t rest; /* Where the body came to rest at first. */
  bool can_rest; /* If not, as in free fall, `rest` is the start and height is ignored. */
  track_t left, right;
} tracks_t;

/* Starts from the present state. The tracks must be freed. */
void tracks_find(experiment_t *experiment, tracks_t *tracks);
void tracks_free(tracks_t *tracks);

/* The one to measure on: the right, unless only the left reaches top speed or has any room. */
const track_t *tracks_best(const tracks_t *tracks);

/* Runs from the present state, and fills in a track that was zeros or has been used. */
void track_run(experiment_t *experiment, int way, bool keeps_level, track_t *track);
/* Goes back to the start of the track, and runs along it for that many frames. */
bool track_go(experiment_t *experiment, const track_t *track, int frames);
/* The same, but then comes to rest, still on the track. False if it cannot. */
bool track_stop_after(experiment_t *experiment, const track_t *track, int frames);

static inline double track_length(const track_t *track) { return track->distance[track->frames]; }
static inline double track_step(const track_t *track, int frame) {
  return track->distance[frame] - track->distance[frame - 1];
}
/* How far along the track the body is now. */
static inline double track_place(const track_t *track, const experiment_t *experiment) {
  return (experiment->now.x - track->start.body.x) * track->way;
}
